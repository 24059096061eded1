"""How abbreviations and signs are said in English and Russian. Other languages rely on eSpeak NG's own."""

from voicecmd.phonetics.phones import family


def _table(text: str) -> dict[str, tuple[str, ...]]:
    """Read entries such as `st=saint|street`, separated by commas. An empty reading leaves the sign unsaid."""
    pairs = (entry.strip().rsplit("=", 1) for entry in text.split(","))
    return {written: tuple(readings.split("|")) for written, readings in pairs}


# An entry that ends in a dot is also a word, and so needs its dot or a number nearby.
_ABBREVIATIONS = {
    "en": _table(
        """st=saint|street, dr=doctor|drive, mr=mister, mrs=missus, mt=mount, ft=fort|featuring|feet, rd=road,
        ave.=avenue, blvd=boulevard, jr=junior, sr=senior, prof.=professor, vs=versus, feat.=featuring,
        no.=number, vol=volume, pt=part, op.=opus, ch=chapter, inc=incorporated, ltd=limited, co.=company,
        corp=corporation, bros=brothers, dept=department, etc=et cetera, approx=approximately, pcs=pieces, pk=pack,
        tab.=tablet, tabs.=tablets, cap.=capsule, caps.=capsules, inj=injection, susp=suspension, soln=solution,
        sol.=solution, syr=syrup, oint=ointment, supp=suppository, amp.=ampoule, hcl=hydrochloride"""
    ),
    "ru": _table(
        """ул=улица|улицу, пр.=проспект|проезд, просп=проспект, пер.=переулок, пл=площадь, наб=набережная, ш.=шоссе,
        г.=город|год|года, д.=дом|деревня, кв=квартира, корп=корпус, стр=строение|страница, обл=область, пос=посёлок,
        им.=имени, св=святой|святого|святая, ст=станция, р-н=район, т.=том, ч.=часть, гл=глава, шт=штук|штуки|штука,
        руб=рублей|рубля|рубль, уп=упаковка, таб=таблетки, табл=таблетки, капс=капсулы, амп=ампулы, фл=флакон,
        р-р=раствор, сусп=суспензия, пор.=порошок"""
    ),
}
_SIGNS = {
    "en": _table(
        """&=and, +=plus|and, @=at, ==equals, #=number|sharp|hash|, №=number|, /=|slash|or|over, ×=by|times,
        ½=half|a half|one half|and a half, ¼=a quarter|one quarter|and a quarter, ¾=three quarters|and three quarters"""
    ),
    "ru": _table("&=и|энд, +=плюс|и, @=собака, ==равно, #=номер|решётка|, №=номер|, /=|дробь, ×=на"),
}
# Signs that are written before an amount and said after it.
_CURRENCIES = {
    "en": _table("$=dollars|dollar, €=euros|euro, £=pounds|pound"),
    "ru": _table("$=долларов|доллара|доллар, €=евро, ₽=рублей|рубля|рубль"),
}
# What is said, beside CLDR's word, for the stroke in 5 mg/5 mL.
_PER = {"en": ("in", "slash"), "ru": ("на", "в")}
# Words that lean on the next one, and that eSpeak NG reads as a letter's name when none follows.
_CLITICS = {"en": ("a",), "ru": ("в", "к", "с"), "uk": ("в", "з")}


def expansions(word: str, language: str, *, is_marked: bool) -> tuple[str, ...]:
    """Return what a word may stand for. It `is_marked` as an abbreviation by a dot, or by a number in its text."""
    table = _ABBREVIATIONS.get(family(language), {})
    found = table.get(word.casefold(), ())
    return found or (table.get(f"{word.casefold()}.", ()) if is_marked else ())


def sign(character: str, language: str) -> tuple[str, ...]:
    """Return the readings of a sign such as &, or nothing if this language's table lacks it."""
    return _SIGNS.get(family(language), {}).get(character, ()) or currency(character, language)


def currency(character: str, language: str) -> tuple[str, ...]:
    """Return the names of a currency's sign."""
    return _CURRENCIES.get(family(language), {}).get(character, ())


def per(language: str) -> tuple[str, ...]:
    """Return the colloquial words for the stroke between two units."""
    return _PER.get(family(language), ())


def is_clitic(word: str, language: str) -> bool:
    """Tell whether a word sounds different before another than alone, as the article "a" does."""
    return word.casefold() in _CLITICS.get(family(language), ())

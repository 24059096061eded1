<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ru">
  <context>
    <name>ActionForm</name>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="144" />
        <source>Add a step</source>
        <translation>Добавить шаг</translation>
    </message>
</context><context>
    <name>ApprovalDialog</name>
    <message>
        <location filename="../voicecmd/gui/approving.py" line="15" />
        <source>Approve actions</source>
        <translation>Разрешение действий</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/approving.py" line="18" />
        <source>Actions</source>
        <translation>Действия</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/approving.py" line="19" />
        <source>These actions were not written here. They can type, press keys and run programs as you. Approve them only if you understand them.</source>
        <translation>Эти действия созданы не здесь. Они могут вводить текст, нажимать клавиши и запускать программы от вашего имени. Разрешайте их, только если понимаете, что они делают.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/approving.py" line="23" />
        <source>Approve all</source>
        <translation>Разрешить все</translation>
    </message>
</context><context>
    <name>ColumnPicker</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="91" />
        <source>None</source>
        <translation>Нет</translation>
    </message>
</context><context>
    <name>CommandForm</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="93" />
        <source>Phrase</source>
        <translation>Фраза</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="94" />
        <source>Also</source>
        <translation>Варианты</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="94" />
        <source>other phrasings | like this</source>
        <translation>другие фразы | через черту</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="95" />
        <source>Sounds like</source>
        <translation>Звучит как</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="95" />
        <source>spell it as you say it</source>
        <translation>напишите так, как говорите</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="96" />
        <source>Group</source>
        <translation>Группа</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="99" />
        <source>Brackets and bars are ordinary text</source>
        <translation>Скобки и черты — обычный текст</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="103" />
        <source>Show IPA</source>
        <translation>Показать МФА</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="104" />
        <source>Record takes…</source>
        <translation>Записать образцы…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="255" />
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="106" />
        <source>Try it</source>
        <translation>Попробовать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="108" />
        <source>Always ask before acting</source>
        <translation>Всегда спрашивать перед действием</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="121" />
        <source>Said as</source>
        <translation>Как произносится</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="125" />
        <source>Hear it</source>
        <translation>Послушать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="126" />
        <source>What it does</source>
        <translation>Что делает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="255" />
        <source>Click where it should go: {}</source>
        <translation>Щёлкните нужное окно: {}</translation>
    </message>
</context><context>
    <name>CommandTable</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_table.py" line="58" />
        <source>Phrase</source>
        <translation>Фраза</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_table.py" line="59" />
        <source>Said as</source>
        <translation>Как произносится</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_table.py" line="60" />
        <source>Group</source>
        <translation>Группа</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_table.py" line="61" />
        <source>Takes</source>
        <translation>Записи</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_table.py" line="62" />
        <source>Action</source>
        <translation>Действие</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="39" />
        <source>Its “{}” is empty</source>
        <translation>Ячейка «{}» пуста</translation>
    </message>
</context><context>
    <name>Desk</name>
    <message>
        <location filename="../voicecmd/gui/desk.py" line="237" />
        <source>Opening the vocabulary…</source>
        <translation>Открывается словарь…</translation>
    </message>
</context><context>
    <name>Display</name>
    <message>
        <location filename="../voicecmd/gui/overlays/display.py" line="38" />
        <source>voicecmd display</source>
        <translation>Табло voicecmd</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/display.py" line="104" />
        <source>Nothing was done</source>
        <translation>Ничего не сделано</translation>
    </message>
</context><context>
    <name>EditorPage</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="49" />
        <source>Options…</source>
        <translation>Параметры…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="50" />
        <source>Review…</source>
        <translation>Просмотреть…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="55" />
        <source>Dismiss</source>
        <translation>Скрыть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="59" />
        <source>Type a new command and press Enter</source>
        <translation>Введите новую команду и нажмите Enter</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="62" />
        <source>Search</source>
        <translation>Поиск</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="67" />
        <source>Paste a list</source>
        <translation>Вставить список</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="68" />
        <source>Delete</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="69" />
        <source>Undo</source>
        <translation>Отменить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="70" />
        <source>Redo</source>
        <translation>Повторить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="79" />
        <source>Commands</source>
        <translation>Команды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="136" />
        <source>{language}; commands: {count}</source>
        <translation>{language}; команд: {count}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="189" />
        <source>Not approved</source>
        <translation>Не разрешено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="190" />
        <source>Actions that do nothing until you approve them: {}</source>
        <translation>Действий, которые ждут вашего разрешения: {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/editor.py" line="298" />
        <source>Importing…</source>
        <translation>Идёт импорт…</translation>
    </message>
</context><context>
    <name>Enrolment</name>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="36" />
        <source>Steps</source>
        <translation>Шаги</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="41" />
        <source>AR spectra</source>
        <translation>АР-спектры</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="41" />
        <source>Map of your vowels</source>
        <translation>Карта ваших гласных</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="44" />
        <source>Say each of these once, so that it learns your vowels. This takes under a minute.</source>
        <translation>Произнесите каждую подсказку один раз, чтобы программа запомнила ваши гласные. Это займёт меньше минуты.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="46" />
        <source>Read some of your commands aloud. This tunes the profile for all the others too.</source>
        <translation>Прочитайте вслух несколько своих команд. Это настроит профиль и для всех остальных.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="48" />
        <source>See what would have become of the commands that you read.</source>
        <translation>Посмотрите, как были бы распознаны прочитанные команды.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="49" />
        <source>3. Your gain</source>
        <translation>3. Результат</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="104" />
        <source>1. Vowels</source>
        <translation>1. Гласные</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/enrolment.py" line="104" />
        <source>2. Read aloud</source>
        <translation>2. Чтение вслух</translation>
    </message>
</context><context>
    <name>FileMenu</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="31" />
        <source>Vocabulary</source>
        <translation>Словарь</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="34" />
        <source>New</source>
        <translation>Создать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="35" />
        <source>New from</source>
        <translation>Создать из</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="39" />
        <source>Open…</source>
        <translation>Открыть…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="40" />
        <source>Open beside…</source>
        <translation>Открыть рядом…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="41" />
        <source>Open recent</source>
        <translation>Недавние</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="44" />
        <source>Rename…</source>
        <translation>Переименовать…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="46" />
        <source>Import a list…</source>
        <translation>Импорт списка…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="47" />
        <source>Export as CSV…</source>
        <translation>Экспорт в CSV…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="48" />
        <source>Save a copy to share…</source>
        <translation>Сохранить копию для обмена…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="68" />
        <source>Rename the vocabulary</source>
        <translation>Переименовать словарь</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/file_menu.py" line="69" />
        <source>New name</source>
        <translation>Новое имя</translation>
    </message>
</context><context>
    <name>FirstRun</name>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="37" />
        <source>Welcome to voicecmd</source>
        <translation>Добро пожаловать в voicecmd</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="42" />
        <source>Back</source>
        <translation>Назад</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="58" />
        <source>Language you will speak</source>
        <translation>Язык команд</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="64" />
        <source>Commands to start with</source>
        <translation>С чего начать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="67" />
        <source>Microphone</source>
        <translation>Микрофон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="73" />
        <source>Everything stays on this computer. Say something, and the bar should move.</source>
        <translation>Всё остаётся на этом компьютере. Скажите что-нибудь: полоска должна двигаться.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="74" />
        <source>Welcome</source>
        <translation>Добро пожаловать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="78" />
        <source>This is optional. You can leave at any point, and carry on later under Voice.</source>
        <translation>Это необязательно. Можно прерваться в любой момент и продолжить позже в разделе «Голос».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="79" />
        <source>Let it learn your voice</source>
        <translation>Настройка на ваш голос</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="85" />
        <source>Add voicecmd to the applications menu</source>
        <translation>Добавить voicecmd в меню приложений</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="87" />
        <source>Start voicecmd when I log in</source>
        <translation>Запускать voicecmd при входе в систему</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="91" />
        <source>Say one of these. Commands start to act once you finish here.</source>
        <translation>Произнесите одну из этих команд. Выполняться они начнут после завершения настройки.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="92" />
        <source>Try it</source>
        <translation>Попробовать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="96" />
        <source>Desk control: windows, tabs, editing, the pointer</source>
        <translation>Рабочий стол: окна, вкладки, правка, указатель</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="97" />
        <source>A spelling alphabet with digits</source>
        <translation>Фонетический алфавит с цифрами</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="98" />
        <source>Drug names</source>
        <translation>Названия лекарств</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="99" />
        <source>Russian towns</source>
        <translation>Города России</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="100" />
        <source>Numbers from 0 to 100</source>
        <translation>Числа от 0 до 100</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="101" />
        <source>None: I will add my own</source>
        <translation>Пустой словарь: добавлю свои</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="110" />
        <source>Step {} of 3</source>
        <translation>Шаг {} из 3</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="118" />
        <source>Skip the rest</source>
        <translation>Пропустить остальные</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="120" />
        <source>Finish</source>
        <translation>Готово</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="120" />
        <source>Next</source>
        <translation>Далее</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/first_run.py" line="144" />
        <source>Add your first command under Commands.</source>
        <translation>Добавьте первую команду в разделе «Команды».</translation>
    </message>
</context><context>
    <name>GainView</name>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="117" />
        <location filename="../voicecmd/gui/voice/gain.py" line="66" />
        <source>Measuring…</source>
        <translation>Идёт проверка…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="68" />
        <source>With no profile</source>
        <translation>Без профиля</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="68" />
        <source>With your profile</source>
        <translation>С вашим профилем</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="118" />
        <source>Your takes are being replayed, without your profile and with it.</source>
        <translation>Ваши образцы распознаются заново: без профиля и с ним.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="129" />
        <source>Nothing to measure yet</source>
        <translation>Пока нечего проверять</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="130" />
        <source>Read {} or more commands aloud first.</source>
        <translation>Сначала прочитайте вслух несколько команд, не меньше {}.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="133" />
        <source>Each take was heard by a profile that was made without it.</source>
        <translation>Каждый образец проверен на профиле, построенном без него.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="134" />
        <source>✓ acted: {}     ? asked: {}     – ignored: {}     ✗ acted wrongly: {}</source>
        <translation>✓ выполнено: {}     ? переспрошено: {}     – пропущено: {}     ✗ выполнено неверно: {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="142" />
        <source>{after} of {takes} would act at once, up from {before}</source>
        <translation>Выполнились бы сразу {after} из {takes}, а без профиля только {before}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="144" />
        <source>{after} of {takes} would act at once, down from {before}</source>
        <translation>Выполнились бы сразу {after} из {takes}, а без профиля {before}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/gain.py" line="146" />
        <source>{after} of {takes} would act at once, with your profile or without</source>
        <translation>Выполнились бы сразу {after} из {takes}, как с профилем, так и без него</translation>
    </message>
</context><context>
    <name>Grid</name>
    <message>
        <location filename="../voicecmd/gui/overlays/grid.py" line="50" />
        <source>Say a number to move there, or “{}”.</source>
        <translation>Назовите номер клетки или скажите «{}».</translation>
    </message>
</context><context>
    <name>Guard</name>
    <message>
        <location filename="../voicecmd/gui/app.py" line="55" />
        <source>Something went wrong inside voicecmd. The details are in {}.</source>
        <translation>В voicecmd произошла ошибка. Подробности в файле {}.</translation>
    </message>
</context><context>
    <name>History</name>
    <message>
        <location filename="../voicecmd/gui/listen/history.py" line="49" />
        <source>Time</source>
        <translation>Время</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/history.py" line="49" />
        <source>Heard</source>
        <translation>Услышано</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/history.py" line="49" />
        <source>Result</source>
        <translation>Результат</translation>
    </message>
</context><context>
    <name>ImportDialog</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="42" />
        <source>Rows read: {read}. Added: {added}. Changed: {changed}. Merged as repeats: {repeats}. Skipped: {skipped}.</source>
        <translation>Прочитано строк: {read}. Добавлено: {added}. Изменено: {changed}. Объединено повторов: {repeats}. Пропущено: {skipped}.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="109" />
        <source>the pasted list</source>
        <translation>вставленный список</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="110" />
        <source>Import {}</source>
        <translation>Импорт {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="113" />
        <source>Encoding</source>
        <translation>Кодировка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="114" />
        <source>Sheet</source>
        <translation>Лист</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="115" />
        <source>Column to listen for</source>
        <translation>Столбец с фразами</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="116" />
        <source>When one is said</source>
        <translation>Когда фраза сказана</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="117" />
        <source>Said after the name</source>
        <translation>Говорится после названия</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="118" />
        <source>Other names</source>
        <translation>Другие названия</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="119" />
        <source>Find rows again by</source>
        <translation>Узнавать строки по</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="120" />
        <source>The first full row holds headings</source>
        <translation>Первая полная строка содержит заголовки</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="121" />
        <source>Read [a;b] and (a|b) as alternatives</source>
        <translation>Читать [а;б] и (а|б) как варианты</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="128" />
        <source>Preview</source>
        <translation>Предпросмотр</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="129" />
        <source>Phrase</source>
        <translation>Фраза</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="129" />
        <source>Said as</source>
        <translation>Как произносится</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="129" />
        <source>Action</source>
        <translation>Действие</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="137" />
        <source>Remarks</source>
        <translation>Замечания</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="143" />
        <source>Import</source>
        <translation>Импортировать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="206" />
        <source>Reading the file…</source>
        <translation>Читается файл…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="244" />
        <source>The file is empty.</source>
        <translation>Файл пуст.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="270" />
        <source>Name and details</source>
        <translation>Название и уточнения</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="272" />
        <source>Type it</source>
        <translation>Ввести её</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="273" />
        <source>Type its “{}”</source>
        <translation>Ввести её столбец «{}»</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/importing.py" line="274" />
        <source>Do what this vocabulary does by default</source>
        <translation>Выполнить действие словаря по умолчанию</translation>
    </message>
</context><context>
    <name>Jobs</name>
    <message>
        <location filename="../voicecmd/gui/jobs.py" line="51" />
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
</context><context>
    <name>KeyDialog</name>
    <message>
        <location filename="../voicecmd/gui/key_capture.py" line="60" />
        <source>Press the key or mouse button to talk with.</source>
        <translation>Нажмите клавишу или кнопку мыши, которая будет включать распознавание.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/key_capture.py" line="60" />
        <source>Press the keys now.</source>
        <translation>Нажмите нужные клавиши.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/key_capture.py" line="63" />
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
</context><context>
    <name>LevelMeter</name>
    <message>
        <location filename="../voicecmd/gui/plots.py" line="44" />
        <source>Microphone level</source>
        <translation>Уровень микрофона</translation>
    </message>
</context><context>
    <name>LikenessNote</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/command_form.py" line="73" />
        <source>Easily confused with: {}</source>
        <translation>Легко спутать с: {}</translation>
    </message>
</context><context>
    <name>ListeningPage</name>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="39" />
        <source>Details: your vowels in each syllable, %</source>
        <translation>Подробности: ваши гласные в каждом слоге, %</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="62" />
        <source>What can I say?</source>
        <translation>Что можно сказать?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="63" />
        <source>Talk</source>
        <translation>Говорить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="76" />
        <source>History</source>
        <translation>История</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="95" />
        <source>Wake</source>
        <translation>Разбудить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="95" />
        <source>Sleep</source>
        <translation>Усыпить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="96" />
        <source>Unmute</source>
        <translation>Включить микрофон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="96" />
        <source>Mute</source>
        <translation>Выключить микрофон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="102" />
        <source>No command is switched on. Add or switch on some under Commands.</source>
        <translation>Нет включённых команд. Добавьте или включите их в разделе «Команды».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/page.py" line="103" />
        <source>For example:  {}</source>
        <translation>Например:  {}</translation>
    </message>
</context><context>
    <name>Memberships</name>
    <message>
        <location filename="../voicecmd/gui/listen/sound.py" line="134" />
        <source>Vowel memberships</source>
        <translation>Принадлежность к гласным</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/sound.py" line="145" />
        <source>Once you have enrolled under Voice, this shows which of your vowels each syllable is nearest to.</source>
        <translation>Запишите гласные в разделе «Голос», и здесь будет видно, к какой из них ближе каждый слог.</translation>
    </message>
</context><context>
    <name>MicrophonePicker</name>
    <message>
        <location filename="../voicecmd/gui/microphone.py" line="17" />
        <location filename="../voicecmd/gui/microphone.py" line="16" />
        <source>Microphone</source>
        <translation>Микрофон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/microphone.py" line="18" />
        <source>Look again</source>
        <translation>Обновить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/microphone.py" line="25" />
        <source>The system's default</source>
        <translation>По умолчанию в системе</translation>
    </message>
</context><context>
    <name>Notices</name>
    <message>
        <location filename="../voicecmd/gui/notices.py" line="17" />
        <source>Dismiss</source>
        <translation>Скрыть</translation>
    </message>
</context><context>
    <name>OptionsDialog</name>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="49" />
        <source>Vocabulary options</source>
        <translation>Параметры словаря</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="53" />
        <source>General</source>
        <translation>Общие</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="54" />
        <source>Control phrases</source>
        <translation>Служебные фразы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="103" />
        <location filename="../voicecmd/gui/vocabulary/options.py" line="55" />
        <source>Groups</source>
        <translation>Группы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="120" />
        <location filename="../voicecmd/gui/vocabulary/options.py" line="56" />
        <source>Lists</source>
        <translation>Списки</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="60" />
        <source>Apply</source>
        <translation>Применить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="75" />
        <location filename="../voicecmd/gui/vocabulary/options.py" line="67" />
        <source>Language</source>
        <translation>Язык</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="68" />
        <source>Commands may follow each other in one breath</source>
        <translation>Команды можно говорить подряд, без пауз</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="72" />
        <source>Always ask before acting</source>
        <translation>Всегда спрашивать перед действием</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="74" />
        <source>What a command does when it has no action of its own</source>
        <translation>Что делает команда без собственного действия</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="80" />
        <source>Go to sleep</source>
        <translation>Уснуть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="81" />
        <source>Wake up</source>
        <translation>Проснуться</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="82" />
        <source>Cancel</source>
        <translation>Отмена</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="83" />
        <source>Choose a number</source>
        <translation>Выбрать номер</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="84" />
        <source>Yes</source>
        <translation>Да</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="85" />
        <source>No</source>
        <translation>Нет</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="86" />
        <source>What can I say?</source>
        <translation>Что можно сказать?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="94" />
        <source>Record takes…</source>
        <translation>Записать образцы…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="101" />
        <source>Group</source>
        <translation>Группа</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="101" />
        <source>Only in this program</source>
        <translation>Только в этой программе</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="101" />
        <source>On from the start</source>
        <translation>Включена сразу</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="101" />
        <source>Chains</source>
        <translation>Подряд</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="119" />
        <source>List</source>
        <translation>Список</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="119" />
        <source>What is said</source>
        <translation>Что говорится</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="119" />
        <source>Its value</source>
        <translation>Значение</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/vocabulary/options.py" line="121" />
        <source>A phrase such as “open {app}” accepts anything in the list named app.</source>
        <translation>Фраза вида «открой {app}» принимает любое значение из списка app.</translation>
    </message>
</context><context>
    <name>Practice</name>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="25" />
        <source>Command</source>
        <translation>Команда</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="25" />
        <source>Acted</source>
        <translation>Выполнено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="25" />
        <source>Asked</source>
        <translation>Переспрошено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="25" />
        <source>Corrected</source>
        <translation>Исправлено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="27" />
        <source>Commands that give trouble</source>
        <translation>Трудные команды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="37" />
        <source>No command has asked or been corrected yet.</source>
        <translation>Пока ни одну команду не пришлось уточнять или исправлять.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="39" />
        <source>Practise the selected</source>
        <translation>Тренировать выбранные</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/practice.py" line="40" />
        <source>Reset their counts</source>
        <translation>Сбросить их счётчики</translation>
    </message>
</context><context>
    <name>Prompter</name>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="62" />
        <source>Things to say</source>
        <translation>Что произнести</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="74" />
        <source>Example</source>
        <translation>Пример</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="75" />
        <source>Skip</source>
        <translation>Пропустить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="76" />
        <source>Replay</source>
        <translation>Воспроизвести</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="77" />
        <source>Redo</source>
        <translation>Перезаписать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="78" />
        <source>Delete</source>
        <translation>Удалить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="239" />
        <source>That did not sound like “{}”. Say it again; if it is your way, say it the same way.</source>
        <translation>Это не похоже на «{}». Повторите; если вы так и произносите, скажите точно так же.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="244" />
        <source>Nothing was heard.</source>
        <translation>Ничего не слышно.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="245" />
        <source>No vowel was heard.</source>
        <translation>Гласной не слышно.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="246" />
        <source>Other speech was heard.</source>
        <translation>Слышна посторонняя речь.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="247" />
        <source>Too quiet: move closer.</source>
        <translation>Слишком тихо: сядьте ближе.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="248" />
        <source>Too loud: move back.</source>
        <translation>Слишком громко: отодвиньтесь.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="249" />
        <source>The room is noisy.</source>
        <translation>В комнате шумно.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="250" />
        <source>Too short: hold it longer.</source>
        <translation>Слишком коротко: протяните дольше.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="251" />
        <source>Unlike the other takes of “{}”.</source>
        <translation>Не похоже на другие образцы «{}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="252" />
        <source>Sounds very like “{}”.</source>
        <translation>Очень похоже на «{}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="271" />
        <source>{} of {} recorded</source>
        <translation>Записано {} из {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="272" />
        <source>Hearing you…</source>
        <translation>Слышу вас…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="272" />
        <source>Recording</source>
        <translation>Идёт запись</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="274" />
        <source>Stop</source>
        <translation>Стоп</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="274" />
        <source>Record</source>
        <translation>Запись</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="283" />
        <source>There is nothing to say yet. Add some commands under Commands.</source>
        <translation>Пока нечего произносить. Добавьте команды в разделе «Команды».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="286" />
        <source>Press Record. It moves on by itself, and you can stop at any time.</source>
        <translation>Нажмите «Запись». Подсказки сменяются сами, остановиться можно в любой момент.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="287" />
        <source>All are recorded.</source>
        <translation>Всё записано.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="289" />
        <source>Hold this vowel for a moment, as in “{}”.</source>
        <translation>Протяните эту гласную, как в слове «{}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="291" />
        <source>Say it once, clearly.</source>
        <translation>Произнесите один раз, отчётливо.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="295" />
        <source>Take {} of {}. Say it once, at your own pace.</source>
        <translation>Образец {} из {}. Произнесите один раз, в своём темпе.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/prompter.py" line="296" />
        <source>Say it once, at your own pace.</source>
        <translation>Произнесите один раз, в своём темпе.</translation>
    </message>
</context><context>
    <name>QuestionPanel</name>
    <message>
        <location filename="../voicecmd/gui/asking.py" line="24" />
        <source>Yes</source>
        <translation>Да</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/asking.py" line="48" />
        <location filename="../voicecmd/gui/asking.py" line="25" />
        <source>No</source>
        <translation>Нет</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/asking.py" line="48" />
        <source>None of these</source>
        <translation>Ничего из этого</translation>
    </message>
</context><context>
    <name>Review</name>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="29" />
        <source>Type the command that you meant</source>
        <translation>Введите команду, которую вы сказали</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="30" />
        <source>Replay</source>
        <translation>Воспроизвести</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="31" />
        <source>Undo learning</source>
        <translation>Отменить обучение</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="57" />
        <source>The likeliest commands appear here</source>
        <translation>Здесь появятся самые вероятные команды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="59" />
        <source>Misheard? Click what you said</source>
        <translation>Ошибка? Нажмите то, что вы сказали</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="61" />
        <source>No command was at all likely</source>
        <translation>Похожих команд не нашлось</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="69" />
        <source>Hearing…</source>
        <translation>Слушаю…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="96" />
        <source>There is no such command.</source>
        <translation>Такой команды нет.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="106" />
        <source>Learnt how you say “{}”.</source>
        <translation>Запомнено, как вы говорите «{}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/review.py" line="111" />
        <source>Forgotten.</source>
        <translation>Забыто.</translation>
    </message>
</context><context>
    <name>SettingsPage</name>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="29" />
        <source>The papers' method and vowel analysis</source>
        <translation>Метод из статей и анализ гласных</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="32" />
        <source>Settings</source>
        <translation>Настройки</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="38" />
        <source>Always on</source>
        <translation>Всегда</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="39" />
        <source>Hold a key to talk</source>
        <translation>Пока нажата клавиша</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="40" />
        <source>A key turns it on and off</source>
        <translation>Клавиша включает и выключает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="41" />
        <source>Asleep until the wake phrase</source>
        <translation>Спит до фразы пробуждения</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="44" />
        <source>Key or mouse button</source>
        <translation>Клавиша или кнопка мыши</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="49" />
        <source> s</source>
        <translation> с</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="52" />
        <source>Listening</source>
        <translation>Слушает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="53" />
        <source>Go to sleep when unused</source>
        <translation>Засыпать при бездействии</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="54" />
        <source>Longest pause in a command</source>
        <translation>Самая долгая пауза в команде</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="57" />
        <source>Let any commands follow each other in one breath</source>
        <translation>Любые команды можно говорить подряд, без паузы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="59" />
        <source>Hearing</source>
        <translation>Слух</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="69" />
        <source>After {} min</source>
        <translation>Через {} мин</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="70" />
        <source>Never</source>
        <translation>Никогда</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="74" />
        <source>Sensitivity</source>
        <translation>Чувствительность</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="79" />
        <source>Asks more</source>
        <translation>Чаще спрашивает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="80" />
        <source>Acts more</source>
        <translation>Чаще действует</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="88" />
        <source>Keep a small display on top of other windows</source>
        <translation>Показывать табло поверх окон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="89" />
        <source>Play a sound when it acts or asks</source>
        <translation>Звук при действии или вопросе</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="90" />
        <source>Keep listening in the tray when the window is closed</source>
        <translation>Слушать из трея после закрытия окна</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="93" />
        <source>List voicecmd in the menu of programs</source>
        <translation>Показывать voicecmd в меню программ</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="94" />
        <source>Start voicecmd when I log in</source>
        <translation>Запускать voicecmd при входе в систему</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="95" />
        <source>At the desk</source>
        <translation>За столом</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="104" />
        <source>As the system</source>
        <translation>Как в системе</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="106" />
        <source>Theme</source>
        <translation>Тема</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="106" />
        <source>Light</source>
        <translation>Светлая</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="106" />
        <source>Dark</source>
        <translation>Тёмная</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="107" />
        <source>Language, from the next start</source>
        <translation>Язык после перезапуска</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="109" />
        <source>Appearance</source>
        <translation>Внешний вид</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="112" />
        <source>Phone model, vowels and takes</source>
        <translation>Модель фонем, гласные и образцы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="112" />
        <source>The papers' criterion alone, with no neural model</source>
        <translation>Только критерий из статей, без нейросети</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="113" />
        <source>Recommended</source>
        <translation>Рекомендуемый</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="113" />
        <source>As in the article</source>
        <translation>Как в статье</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="113" />
        <source>As in the slides</source>
        <translation>Как в докладе</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="113" />
        <source>Custom</source>
        <translation>Свой</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="114" />
        <source>Levinson, mel-warped</source>
        <translation>Левинсон, шкала мелов</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="114" />
        <source>Burg</source>
        <translation>Берг</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="114" />
        <source>Levinson</source>
        <translation>Левинсон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="116" />
        <source>Symmetric Itakura-Saito</source>
        <translation>Симметричное Итакуры — Саито</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="117" />
        <source>Itakura-Saito</source>
        <translation>Итакуры — Саито</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="118" />
        <source>Spectral distortion</source>
        <translation>Спектральное искажение</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="119" />
        <source>MFCC with deltas</source>
        <translation>MFCC с производными</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="121" />
        <source>Fuzzy decoding</source>
        <translation>Нечёткое</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="121" />
        <source>Simple voting</source>
        <translation>Простое голосование</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="121" />
        <source>Sum of distances</source>
        <translation>Сумма расстояний</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="123" />
        <source>Method</source>
        <translation>Метод</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="124" />
        <source>Vowel analysis</source>
        <translation>Анализ гласных</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="125" />
        <source>AR method</source>
        <translation>Метод АР</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="126" />
        <source>AR order</source>
        <translation>Порядок АР</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="127" />
        <source>Distance</source>
        <translation>Расстояние</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="128" />
        <source>Decoding</source>
        <translation>Декодирование</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/settings/page.py" line="144" />
        <source>Key: {}. Change…</source>
        <translation>Клавиша: {}. Изменить…</translation>
    </message>
</context><context>
    <name>Sheet</name>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="65" />
        <source>What can I say?</source>
        <translation>Что можно сказать?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="67" />
        <source>Search</source>
        <translation>Поиск</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="74" />
        <source>Commands that are active now</source>
        <translation>Команды, которые действуют сейчас</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="105" />
        <source>Words in [brackets] may be left out. Say “{help}” for the next page, or “{cancel}” to close.</source>
        <translation>Слова в [скобках] можно опускать. Скажите «{help}», чтобы листать дальше, или «{cancel}», чтобы закрыть.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="114" />
        <source>Commands: {}</source>
        <translation>Команд: {}</translation>
    </message>
</context><context>
    <name>Shelf</name>
    <message>
        <location filename="../voicecmd/gui/shelf.py" line="23" />
        <source>Open vocabularies</source>
        <translation>Открытые словари</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/shelf.py" line="56" />
        <source>Listen for {}</source>
        <translation>Слушать {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/shelf.py" line="57" />
        <source>Listen for these commands</source>
        <translation>Слушать эти команды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/shelf.py" line="63" />
        <source>Close {}</source>
        <translation>Закрыть {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/shelf.py" line="73" />
        <source>Phrases in two vocabularies: {count}. While both are on, the left one acts. {phrases}</source>
        <translation>Фраз, общих для двух словарей: {count}. Пока включены оба, действует левый. {phrases}</translation>
    </message>
</context><context>
    <name>Spectra</name>
    <message>
        <location filename="../voicecmd/gui/voice/plots.py" line="43" />
        <source>Each vowel's spectrum appears here.</source>
        <translation>Здесь появится спектр каждой гласной.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/plots.py" line="46" />
        <source>low</source>
        <translation>низкие</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/plots.py" line="47" />
        <source>high</source>
        <translation>высокие</translation>
    </message>
</context><context>
    <name>Spectrogram</name>
    <message>
        <location filename="../voicecmd/gui/listen/sound.py" line="68" />
        <source>Spectrogram</source>
        <translation>Спектрограмма</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/sound.py" line="91" />
        <source>vowels: {}</source>
        <translation>гласные: {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/listen/sound.py" line="109" />
        <source>Your speech appears here.</source>
        <translation>Здесь появится ваша речь.</translation>
    </message>
</context><context>
    <name>StepWords</name>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="17" />
        <source>Type</source>
        <translation>Ввести</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="18" />
        <source>Press</source>
        <translation>Нажать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="19" />
        <source>Hold</source>
        <translation>Удержать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="20" />
        <source>Key down</source>
        <translation>Зажать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="21" />
        <source>Key up</source>
        <translation>Отпустить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="22" />
        <source>Take back text</source>
        <translation>Стереть набранное</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="23" />
        <source>Copy</source>
        <translation>Скопировать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="24" />
        <source>Open</source>
        <translation>Открыть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="25" />
        <source>Run</source>
        <translation>Запустить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="26" />
        <source>Start program</source>
        <translation>Открыть программу</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="27" />
        <source>Switch to</source>
        <translation>Переключиться на</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="28" />
        <source>Window</source>
        <translation>Окно</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="29" />
        <source>Grid</source>
        <translation>Сетка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="30" />
        <source>Move pointer</source>
        <translation>Сдвинуть указатель</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="31" />
        <source>Click</source>
        <translation>Щелчок</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="32" />
        <source>Drag</source>
        <translation>Перетащить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="33" />
        <source>Scroll</source>
        <translation>Прокрутить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="34" />
        <source>Say</source>
        <translation>Произнести</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="35" />
        <source>Play sound</source>
        <translation>Проиграть звук</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="36" />
        <source>Switch group</source>
        <translation>Сменить группу</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="61" />
        <location filename="../voicecmd/gui/step_words.py" line="37" />
        <source>Vocabulary</source>
        <translation>Словарь</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="38" />
        <source>Wait</source>
        <translation>Подождать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="39" />
        <source>Repeat</source>
        <translation>Повторить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="44" />
        <source>Text</source>
        <translation>Текст</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="45" />
        <source>Keys</source>
        <translation>Клавиши</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="46" />
        <source>Seconds</source>
        <translation>Секунды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="47" />
        <source>Number of texts</source>
        <translation>Число фрагментов</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="48" />
        <source>Web address or file</source>
        <translation>Веб-адрес или файл</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="49" />
        <source>Program and its arguments</source>
        <translation>Программа и её аргументы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="50" />
        <source>Program's name</source>
        <translation>Название программы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="51" />
        <source>Change</source>
        <translation>Что сделать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="52" />
        <source>Cell</source>
        <translation>Клетка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="53" />
        <source>Direction</source>
        <translation>Направление</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="54" />
        <source>Pixels</source>
        <translation>Пиксели</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="55" />
        <source>Button</source>
        <translation>Кнопка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="56" />
        <source>Start or end</source>
        <translation>Начало или конец</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="57" />
        <source>Notches</source>
        <translation>Щелчки колеса</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="58" />
        <source>Sound file</source>
        <translation>Звуковой файл</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="59" />
        <source>Group</source>
        <translation>Группа</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="60" />
        <source>On or off</source>
        <translation>Включить или выключить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="62" />
        <source>Times</source>
        <translation>Сколько раз</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="69" />
        <source>Maximize</source>
        <translation>Развернуть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="70" />
        <source>Minimize</source>
        <translation>Свернуть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="71" />
        <source>Restore</source>
        <translation>Восстановить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="72" />
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="74" />
        <source>Show</source>
        <translation>Показать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="74" />
        <source>Hide</source>
        <translation>Скрыть</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="76" />
        <source>Down</source>
        <translation>Вниз</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="77" />
        <source>Up</source>
        <translation>Вверх</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="78" />
        <source>Left</source>
        <translation>Влево</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="79" />
        <source>Right</source>
        <translation>Вправо</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="82" />
        <source>Left button</source>
        <translation>Левая кнопка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="83" />
        <source>Right button</source>
        <translation>Правая кнопка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="84" />
        <source>Middle button</source>
        <translation>Средняя кнопка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="85" />
        <source>Double click</source>
        <translation>Двойной щелчок</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="86" />
        <source>Triple click</source>
        <translation>Тройной щелчок</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="88" />
        <source>Pick up</source>
        <translation>Взять</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="88" />
        <source>Drop</source>
        <translation>Отпустить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="89" />
        <source>Switch on</source>
        <translation>Включить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="89" />
        <source>Switch off</source>
        <translation>Выключить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/step_words.py" line="89" />
        <source>Toggle</source>
        <translation>Переключить</translation>
    </message>
</context><context>
    <name>TakesDialog</name>
    <message>
        <location filename="../voicecmd/gui/voice/takes.py" line="17" />
        <source>Record takes</source>
        <translation>Запись образцов</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/takes.py" line="20" />
        <source>Say each one your own way: it need not sound as it is spelled.</source>
        <translation>Произносите по-своему: звучание не обязано совпадать с написанием.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/takes.py" line="21" />
        <source>Close</source>
        <translation>Закрыть</translation>
    </message>
</context><context>
    <name>Tray</name>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="53" />
        <source>Show the window</source>
        <translation>Показать окно</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="54" />
        <source>What can I say?</source>
        <translation>Что можно сказать?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="57" />
        <source>Quit</source>
        <translation>Выйти</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="69" />
        <source>Wake</source>
        <translation>Разбудить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="69" />
        <source>Sleep</source>
        <translation>Усыпить</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="70" />
        <source>Unmute</source>
        <translation>Включить микрофон</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/tray.py" line="70" />
        <source>Mute</source>
        <translation>Выключить микрофон</translation>
    </message>
</context><context>
    <name>VoicePage</name>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="22" />
        <source>Profile</source>
        <translation>Профиль</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="25" />
        <source>New…</source>
        <translation>Создать…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="26" />
        <source>Rename…</source>
        <translation>Переименовать…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="27" />
        <source>Export…</source>
        <translation>Экспорт…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="28" />
        <source>Import…</source>
        <translation>Импорт…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="29" />
        <source>Forget corrections…</source>
        <translation>Забыть исправления…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="30" />
        <source>Delete…</source>
        <translation>Удалить…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="32" />
        <source>Profiles</source>
        <translation>Профили</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="35" />
        <source>These commands most often ask or get corrected. New takes make them surer.</source>
        <translation>Эти команды чаще всего приходится уточнять или исправлять. С новыми образцами они распознаются увереннее.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="36" />
        <source>Practise</source>
        <translation>Тренировка</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="37" />
        <source>Your voice</source>
        <translation>Ваш голос</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="64" />
        <source>Name of the profile:</source>
        <translation>Имя профиля:</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="80" />
        <source>Forget everything learnt from corrections? Your vowels and takes stay.</source>
        <translation>Забыть всё, что выучено по исправлениям? Гласные и образцы останутся.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/voice/page.py" line="90" />
        <source>Delete the profile “{}” and all its recordings?</source>
        <translation>Удалить профиль «{}» со всеми записями?</translation>
    </message>
</context><context>
    <name>VowelMap</name>
    <message>
        <location filename="../voicecmd/gui/voice/plots.py" line="66" />
        <source>With three vowels or more, this maps how far apart they lie.</source>
        <translation>Когда гласных будет три или больше, здесь появится карта расстояний между ними.</translation>
    </message>
</context><context>
    <name>Window</name>
    <message>
        <location filename="../voicecmd/gui/window.py" line="45" />
        <source>Pages</source>
        <translation>Разделы</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="47" />
        <source>Listen</source>
        <translation>Слушать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="47" />
        <source>Commands</source>
        <translation>Команды</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="47" />
        <source>Voice</source>
        <translation>Голос</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="47" />
        <source>Settings</source>
        <translation>Настройки</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="48" />
        <source>Starting…</source>
        <translation>Запуск…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/window.py" line="124" />
        <source>Quit, and lose your latest edits?</source>
        <translation>Выйти и потерять последние правки?</translation>
    </message>
</context><context>
    <name>Words</name>
    <message>
        <location filename="../voicecmd/gui/words.py" line="32" />
        <source>Starting…</source>
        <translation>Запуск…</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="33" />
        <source>Listening</source>
        <translation>Слушает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="34" />
        <source>Waiting for the key</source>
        <translation>Ждёт клавишу</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="35" />
        <source>Asleep</source>
        <translation>Спит</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="36" />
        <source>Muted</source>
        <translation>Микрофон выключен</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="37" />
        <source>No sound</source>
        <translation>Нет звука</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="38" />
        <source>Microphone lost</source>
        <translation>Микрофон пропал</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="39" />
        <source>Stopped</source>
        <translation>Остановлено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="44" />
        <source>Say a command, “{help}” or “{sleep}”.</source>
        <translation>Скажите команду, «{help}» или «{sleep}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="45" />
        <source>Hold {} and speak.</source>
        <translation>Удерживайте {} и говорите.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="45" />
        <source>Press {} to listen.</source>
        <translation>Нажмите {}, чтобы начать.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="50" />
        <source>Say “{}”.</source>
        <translation>Скажите «{}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="51" />
        <source>The microphone is closed.</source>
        <translation>Микрофон закрыт.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="52" />
        <source>The microphone is muted, or voicecmd has no permission to use it.</source>
        <translation>Микрофон выключен, или у voicecmd нет доступа к нему.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="53" />
        <source>Plug it in again, or choose another under Settings.</source>
        <translation>Подключите его снова или выберите другой в настройках.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="54" />
        <source>A fault ended listening. Start voicecmd again.</source>
        <translation>Распознавание прервано из-за сбоя. Запустите voicecmd заново.</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="68" />
        <source>Failed: {}</source>
        <translation>Не удалось: {}</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="69" />
        <source>Recognised</source>
        <translation>Распознано</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="73" />
        <source>Not done: approve its action under Commands</source>
        <translation>Не выполнено: разрешите действие в разделе «Команды»</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="74" />
        <source>Not done: its row lacks a value that the action needs</source>
        <translation>Не выполнено: в строке нет нужного для действия значения</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="75" />
        <source>There was nothing to repeat</source>
        <translation>Повторять нечего</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="76" />
        <source>Left to the other voicecmd that is running</source>
        <translation>Это выполнит другой запущенный voicecmd</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="77" />
        <source>Went to sleep</source>
        <translation>Уснул</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="78" />
        <source>Woke up</source>
        <translation>Проснулся</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="79" />
        <source>Cancelled</source>
        <translation>Отменено</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="80" />
        <source>Showed the commands</source>
        <translation>Показан список команд</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="89" />
        <source>There was nothing to choose</source>
        <translation>Выбирать было не из чего</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="90" />
        <source>Unsure: another command sounds as likely</source>
        <translation>Сомнение: другая команда так же вероятна</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="91" />
        <source>Unsure: it may not have been a command</source>
        <translation>Сомнение: возможно, это не команда</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="92" />
        <source>Unsure: that is only the start of a name</source>
        <translation>Неясно: это только начало названия</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="93" />
        <source>Ignored: the command before it did not act</source>
        <translation>Пропущено: предыдущая команда не выполнена</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="94" />
        <source>This command always asks first</source>
        <translation>Эта команда всегда спрашивает</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="95" />
        <source>Ignored: it sounded like no command</source>
        <translation>Пропущено: не похоже ни на одну команду</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="96" />
        <source>Ignored: that command is not active now</source>
        <translation>Пропущено: эта команда сейчас неактивна</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="97" />
        <source>Ignored: it was part of longer talk</source>
        <translation>Пропущено: часть долгой речи</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="98" />
        <source>Ignored: some of the sound was lost</source>
        <translation>Пропущено: часть звука потеряна</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="99" />
        <source>Ignored: asleep</source>
        <translation>Пропущено: режим сна</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="104" />
        <source>Really do “{}”?</source>
        <translation>Точно выполнить «{}»?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="106" />
        <source>Did you mean “{}”?</source>
        <translation>Вы сказали «{}»?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="107" />
        <source>Which did you mean?</source>
        <translation>Что вы имели в виду?</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="111" />
        <source>Say “{yes}” or “{no}”.</source>
        <translation>Скажите «{yes}» или «{no}».</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/words.py" line="112" />
        <source>Say its number, or “{}”.</source>
        <translation>Назовите номер или скажите «{}».</translation>
    </message>
</context><context>
    <name>_Entries</name>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="37" />
        <source>Group</source>
        <translation>Группа</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="37" />
        <source>What to say</source>
        <translation>Что сказать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="37" />
        <source>All the ways</source>
        <translation>Все варианты</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/overlays/sheet.py" line="42" />
        <source>voicecmd itself</source>
        <translation>сам voicecmd</translation>
    </message>
</context><context>
    <name>_StepRow</name>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="59" />
        <source>Kind of step</source>
        <translation>Вид шага</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="64" />
        <location filename="../voicecmd/gui/action_form.py" line="63" />
        <source>Times</source>
        <translation>Сколько раз</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="68" />
        <source>Remove this step</source>
        <translation>Убрать этот шаг</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="97" />
        <source>Choose</source>
        <translation>Выбрать</translation>
    </message>
    <message>
        <location filename="../voicecmd/gui/action_form.py" line="127" />
        <source>Not saved: {}</source>
        <translation>Не сохранено: {}</translation>
    </message>
</context></TS>

<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ru">
  <context>
    <name>ActionForm</name>
    <message>
      <source>Add a step</source>
      <translation>Добавить шаг</translation>
    </message>
  </context>
  <context>
    <name>ApprovalDialog</name>
    <message>
      <source>Approve actions</source>
      <translation>Разрешение действий</translation>
    </message>
    <message>
      <source>Actions</source>
      <translation>Действия</translation>
    </message>
    <message>
      <source>These actions were not written here. They can type, press keys and run programs as you. Approve them only if you understand them.</source>
      <translation>Эти действия созданы не здесь. Они могут вводить текст, нажимать клавиши и запускать программы от вашего имени. Разрешайте их, только если понимаете, что они делают.</translation>
    </message>
    <message>
      <source>Approve all</source>
      <translation>Разрешить все</translation>
    </message>
  </context>
  <context>
    <name>CommandForm</name>
    <message>
      <source>Phrase</source>
      <translation>Фраза</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>Группа</translation>
    </message>
    <message>
      <source>Also</source>
      <translation>Варианты</translation>
    </message>
    <message>
      <source>other phrasings | like this</source>
      <translation>другие фразы | через черту</translation>
    </message>
    <message>
      <source>Sounds like</source>
      <translation>Звучит как</translation>
    </message>
    <message>
      <source>spell it as you say it</source>
      <translation>напишите так, как говорите</translation>
    </message>
    <message>
      <source>Always ask before acting</source>
      <translation>Всегда спрашивать перед действием</translation>
    </message>
    <message>
      <source>Try it</source>
      <translation>Попробовать</translation>
    </message>
    <message>
      <source>Record takes…</source>
      <translation>Записать образцы…</translation>
    </message>
    <message>
      <source>Hear it</source>
      <translation>Послушать</translation>
    </message>
    <message>
      <source>What it does</source>
      <translation>Что делает</translation>
    </message>
    <message>
      <source>Click where it should go: {}</source>
      <translation>Щёлкните нужное окно: {}</translation>
    </message>
  </context>
  <context>
    <name>CommandTable</name>
    <message>
      <source>Phrase</source>
      <translation>Фраза</translation>
    </message>
    <message>
      <source>Pronunciation</source>
      <translation>Произношение</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>Группа</translation>
    </message>
    <message>
      <source>Takes</source>
      <translation>Записи</translation>
    </message>
    <message>
      <source>Action</source>
      <translation>Действие</translation>
    </message>
  </context>
  <context>
    <name>Desk</name>
    <message>
      <source>Opening the vocabulary…</source>
      <translation>Открывается словарь…</translation>
    </message>
  </context>
  <context>
    <name>Display</name>
    <message>
      <source>voicecmd display</source>
      <translation>Табло voicecmd</translation>
    </message>
  </context>
  <context>
    <name>EditorPage</name>
    <message>
      <source>Type a new command and press Enter</source>
      <translation>Введите новую команду и нажмите Enter</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>Поиск</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>Команды</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>Отменить</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>Повторить</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Удалить</translation>
    </message>
    <message>
      <source>Paste a list</source>
      <translation>Вставить список</translation>
    </message>
    <message>
      <source>Review…</source>
      <translation>Просмотреть…</translation>
    </message>
    <message>
      <source>New</source>
      <translation>Создать</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>Открыть…</translation>
    </message>
    <message>
      <source>New from {}</source>
      <translation>Создать из {}</translation>
    </message>
    <message>
      <source>Import a list…</source>
      <translation>Импорт списка…</translation>
    </message>
    <message>
      <source>Export as CSV…</source>
      <translation>Экспорт в CSV…</translation>
    </message>
    <message>
      <source>Vocabulary</source>
      <translation>Словарь</translation>
    </message>
    <message>
      <source>Options…</source>
      <translation>Параметры…</translation>
    </message>
    <message>
      <source>{language}; commands: {count}</source>
      <translation>{language}; команд: {count}</translation>
    </message>
    <message>
      <source>Not approved</source>
      <translation>Не разрешено</translation>
    </message>
    <message>
      <source>Actions that do nothing until you approve them: {}</source>
      <translation>Действий, которые ждут вашего разрешения: {}</translation>
    </message>
    <message>
      <source>Importing…</source>
      <translation>Идёт импорт…</translation>
    </message>
  </context>
  <context>
    <name>FirstRun</name>
    <message>
      <source>Welcome to voicecmd</source>
      <translation>Добро пожаловать в voicecmd</translation>
    </message>
    <message>
      <source>Language you will speak</source>
      <translation>Язык команд</translation>
    </message>
    <message>
      <source>Commands to start with</source>
      <translation>С чего начать</translation>
    </message>
    <message>
      <source>Microphone</source>
      <translation>Микрофон</translation>
    </message>
    <message>
      <source>Welcome</source>
      <translation>Добро пожаловать</translation>
    </message>
    <message>
      <source>Everything stays on this computer. Say something, and the bar should move.</source>
      <translation>Всё остаётся на этом компьютере. Скажите что-нибудь: полоска должна двигаться.</translation>
    </message>
    <message>
      <source>Say your vowels</source>
      <translation>Произнесите гласные</translation>
    </message>
    <message>
      <source>This takes under a minute and makes recognition surer. You can do it later.</source>
      <translation>Это займёт меньше минуты и сделает распознавание надёжнее. Можно сделать и позже.</translation>
    </message>
    <message>
      <source>Try it</source>
      <translation>Попробовать</translation>
    </message>
    <message>
      <source>Commands start to act once you finish here.</source>
      <translation>Команды начнут действовать, когда вы закроете это окно.</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>Назад</translation>
    </message>
    <message>
      <source>Desk control: windows, tabs, editing, the pointer</source>
      <translation>Рабочий стол: окна, вкладки, правка, указатель</translation>
    </message>
    <message>
      <source>A spelling alphabet with digits</source>
      <translation>Фонетический алфавит с цифрами</translation>
    </message>
    <message>
      <source>Drug names</source>
      <translation>Названия лекарств</translation>
    </message>
    <message>
      <source>Russian towns</source>
      <translation>Города России</translation>
    </message>
    <message>
      <source>Numbers from 0 to 100</source>
      <translation>Числа от 0 до 100</translation>
    </message>
    <message>
      <source>None: I will add my own</source>
      <translation>Пустой словарь: добавлю свои</translation>
    </message>
    <message>
      <source>Step {} of 3</source>
      <translation>Шаг {} из 3</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>Далее</translation>
    </message>
    <message>
      <source>Skip the rest</source>
      <translation>Пропустить остальные</translation>
    </message>
    <message>
      <source>Finish</source>
      <translation>Готово</translation>
    </message>
    <message>
      <source>Add your first command under Commands.</source>
      <translation>Добавьте первую команду в разделе «Команды».</translation>
    </message>
  </context>
  <context>
    <name>Guard</name>
    <message>
      <source>Something went wrong inside voicecmd. The details are in {}.</source>
      <translation>В voicecmd произошла ошибка. Подробности в файле {}.</translation>
    </message>
  </context>
  <context>
    <name>ImportDialog</name>
    <message>
      <source>Import {}</source>
      <translation>Импорт {}</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>Кодировка</translation>
    </message>
    <message>
      <source>Column to listen for</source>
      <translation>Столбец с фразами</translation>
    </message>
    <message>
      <source>The first full row holds headings</source>
      <translation>Первая полная строка содержит заголовки</translation>
    </message>
    <message>
      <source>When one is said</source>
      <translation>Когда фраза сказана</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>Предпросмотр</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>Импортировать</translation>
    </message>
    <message>
      <source>Reading the file…</source>
      <translation>Читается файл…</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>Файл пуст.</translation>
    </message>
    <message>
      <source>Type it</source>
      <translation>Ввести её</translation>
    </message>
    <message>
      <source>Type its “{}”</source>
      <translation>Ввести её столбец «{}»</translation>
    </message>
    <message>
      <source>Do what this vocabulary does by default</source>
      <translation>Выполнить действие словаря по умолчанию</translation>
    </message>
    <message>
      <source>Phrase</source>
      <translation>Фраза</translation>
    </message>
    <message>
      <source>Commands: {}. Those you have already keep their takes and pronunciations.</source>
      <translation>Команд: {}. У тех, что уже есть, сохранятся образцы и произношение.</translation>
    </message>
  </context>
  <context>
    <name>Jobs</name>
    <message>
      <source>Cancel</source>
      <translation>Отмена</translation>
    </message>
  </context>
  <context>
    <name>KeysDialog</name>
    <message>
      <source>Keys</source>
      <translation>Клавиши</translation>
    </message>
    <message>
      <source>Press the keys now.</source>
      <translation>Нажмите нужные клавиши.</translation>
    </message>
  </context>
  <context>
    <name>LevelMeter</name>
    <message>
      <source>Microphone level</source>
      <translation>Уровень микрофона</translation>
    </message>
  </context>
  <context>
    <name>LikenessNote</name>
    <message>
      <source>Easily confused with: {}</source>
      <translation>Легко спутать с: {}</translation>
    </message>
  </context>
  <context>
    <name>ListeningPage</name>
    <message>
      <source>Talk</source>
      <translation>Говорить</translation>
    </message>
    <message>
      <source>History</source>
      <translation>История</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>Время</translation>
    </message>
    <message>
      <source>Heard</source>
      <translation>Услышано</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>Результат</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>Воспроизвести</translation>
    </message>
    <message>
      <source>What you said, if it is none of the three</source>
      <translation>Что вы сказали, если этого нет среди трёх</translation>
    </message>
    <message>
      <source>Undo learning</source>
      <translation>Отменить обучение</translation>
    </message>
    <message>
      <source>Your vowels in each syllable, %</source>
      <translation>Ваши гласные в каждом слоге, %</translation>
    </message>
    <message>
      <source>Say a command, or “{}”.</source>
      <translation>Скажите команду или «{}».</translation>
    </message>
    <message>
      <source>Hold {} and speak.</source>
      <translation>Удерживайте {} и говорите.</translation>
    </message>
    <message>
      <source>Press {} to listen.</source>
      <translation>Нажмите {}, чтобы начать.</translation>
    </message>
    <message>
      <source>Say “{}”.</source>
      <translation>Скажите «{}».</translation>
    </message>
    <message>
      <source>The microphone is closed.</source>
      <translation>Микрофон закрыт.</translation>
    </message>
    <message>
      <source>The microphone is muted, or voicecmd has no permission to use it.</source>
      <translation>Микрофон выключен, или у voicecmd нет доступа к нему.</translation>
    </message>
    <message>
      <source>Plug it in again, or choose another under Settings.</source>
      <translation>Подключите его снова или выберите другой в настройках.</translation>
    </message>
    <message>
      <source>Wake</source>
      <translation>Разбудить</translation>
    </message>
    <message>
      <source>Sleep</source>
      <translation>Усыпить</translation>
    </message>
    <message>
      <source>Unmute</source>
      <translation>Включить микрофон</translation>
    </message>
    <message>
      <source>Mute</source>
      <translation>Выключить микрофон</translation>
    </message>
    <message>
      <source>Hearing…</source>
      <translation>Слушаю…</translation>
    </message>
    <message>
      <source>The likeliest commands appear here</source>
      <translation>Здесь появятся самые вероятные команды</translation>
    </message>
    <message>
      <source>Which did you mean? Say its number, press it or click it</source>
      <translation>Какая из них? Скажите, нажмите или щёлкните номер</translation>
    </message>
    <message>
      <source>Do this? Say 1, press 1 or click it</source>
      <translation>Выполнить? Скажите 1, нажмите 1 или щёлкните</translation>
    </message>
    <message>
      <source>There is no such command.</source>
      <translation>Такой команды нет.</translation>
    </message>
    <message>
      <source>Learnt how you say “{}”.</source>
      <translation>Запомнено, как вы говорите «{}».</translation>
    </message>
    <message>
      <source>Forgotten.</source>
      <translation>Забыто.</translation>
    </message>
  </context>
  <context>
    <name>Memberships</name>
    <message>
      <source>Vowel memberships</source>
      <translation>Принадлежность к гласным</translation>
    </message>
    <message>
      <source>Once you have enrolled under Voice, this shows which of your vowels each syllable is nearest to.</source>
      <translation>Запишите гласные в разделе «Голос», и здесь будет видно, к какой из них ближе каждый слог.</translation>
    </message>
  </context>
  <context>
    <name>MicrophonePicker</name>
    <message>
      <source>Microphone</source>
      <translation>Микрофон</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>Обновить</translation>
    </message>
    <message>
      <source>The system's default</source>
      <translation>По умолчанию в системе</translation>
    </message>
  </context>
  <context>
    <name>OptionsDialog</name>
    <message>
      <source>Vocabulary options</source>
      <translation>Параметры словаря</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>Язык</translation>
    </message>
    <message>
      <source>Always ask before acting</source>
      <translation>Всегда спрашивать перед действием</translation>
    </message>
    <message>
      <source>What a command does when it has no action of its own</source>
      <translation>Что делает команда без собственного действия</translation>
    </message>
    <message>
      <source>Go to sleep</source>
      <translation>Уснуть</translation>
    </message>
    <message>
      <source>Wake up</source>
      <translation>Проснуться</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Отмена</translation>
    </message>
    <message>
      <source>Choose a number</source>
      <translation>Выбрать номер</translation>
    </message>
    <message>
      <source>Record takes…</source>
      <translation>Записать образцы…</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>Группа</translation>
    </message>
    <message>
      <source>Only in this program</source>
      <translation>Только в этой программе</translation>
    </message>
    <message>
      <source>On from the start</source>
      <translation>Включена сразу</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>Группы</translation>
    </message>
    <message>
      <source>Lists</source>
      <translation>Списки</translation>
    </message>
    <message>
      <source>List</source>
      <translation>Список</translation>
    </message>
    <message>
      <source>What is said</source>
      <translation>Что говорится</translation>
    </message>
    <message>
      <source>Its value</source>
      <translation>Значение</translation>
    </message>
    <message>
      <source>A phrase such as “open {app}” accepts anything in the list named app.</source>
      <translation>Фраза вида «открой {app}» принимает любое значение из списка app.</translation>
    </message>
    <message>
      <source>General</source>
      <translation>Общие</translation>
    </message>
    <message>
      <source>Control phrases</source>
      <translation>Служебные фразы</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>Применить</translation>
    </message>
  </context>
  <context>
    <name>Prompter</name>
    <message>
      <source>Things to say</source>
      <translation>Что произнести</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>Пропустить</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>Воспроизвести</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>Перезаписать</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>Удалить</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>Пример</translation>
    </message>
    <message>
      <source>Hold this vowel for a moment, as in “{}”.</source>
      <translation>Протяните эту гласную, как в слове «{}».</translation>
    </message>
    <message>
      <source>Say it once, clearly.</source>
      <translation>Произнесите один раз, отчётливо.</translation>
    </message>
    <message>
      <source>Press Record. It moves on by itself.</source>
      <translation>Нажмите «Запись». Дальше всё пойдёт само.</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>Стоп</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>Запись</translation>
    </message>
  </context>
  <context>
    <name>SettingsPage</name>
    <message>
      <source>Sensitivity</source>
      <translation>Чувствительность</translation>
    </message>
    <message>
      <source>Asks more</source>
      <translation>Чаще спрашивает</translation>
    </message>
    <message>
      <source>Acts more</source>
      <translation>Чаще действует</translation>
    </message>
    <message>
      <source> s</source>
      <translation> с</translation>
    </message>
    <message>
      <source>As the system</source>
      <translation>Как в системе</translation>
    </message>
    <message>
      <source>Always on</source>
      <translation>Всегда</translation>
    </message>
    <message>
      <source>Hold a key to talk</source>
      <translation>Пока нажата клавиша</translation>
    </message>
    <message>
      <source>A key turns it on and off</source>
      <translation>Клавиша включает и выключает</translation>
    </message>
    <message>
      <source>Asleep until the wake phrase</source>
      <translation>Спит до фразы пробуждения</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>Слушает</translation>
    </message>
    <message>
      <source>Key or mouse button</source>
      <translation>Клавиша или кнопка мыши</translation>
    </message>
    <message>
      <source>Longest pause in a command</source>
      <translation>Самая долгая пауза в команде</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>Тема</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>Светлая</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>Тёмная</translation>
    </message>
    <message>
      <source>Language, from the next start</source>
      <translation>Язык после перезапуска</translation>
    </message>
    <message>
      <source>Keep a small display on top of other windows</source>
      <translation>Показывать табло поверх окон</translation>
    </message>
    <message>
      <source>Play a sound when it acts or asks</source>
      <translation>Звук при действии или вопросе</translation>
    </message>
    <message>
      <source>Keep listening in the tray when the window is closed</source>
      <translation>Слушать из трея после закрытия окна</translation>
    </message>
    <message>
      <source>Symmetric Itakura-Saito</source>
      <translation>Симметричное Итакуры — Саито</translation>
    </message>
    <message>
      <source>Itakura-Saito</source>
      <translation>Итакуры — Саито</translation>
    </message>
    <message>
      <source>Spectral distortion</source>
      <translation>Спектральное искажение</translation>
    </message>
    <message>
      <source>MFCC with deltas</source>
      <translation>MFCC с производными</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>Метод</translation>
    </message>
    <message>
      <source>Phone model, vowels and takes</source>
      <translation>Модель фонем, гласные и образцы</translation>
    </message>
    <message>
      <source>Vowels alone, by syllables</source>
      <translation>Только гласные, по слогам</translation>
    </message>
    <message>
      <source>Vowel analysis</source>
      <translation>Анализ гласных</translation>
    </message>
    <message>
      <source>Recommended</source>
      <translation>Рекомендуемый</translation>
    </message>
    <message>
      <source>As in the article</source>
      <translation>Как в статье</translation>
    </message>
    <message>
      <source>As in the slides</source>
      <translation>Как в докладе</translation>
    </message>
    <message>
      <source>Custom</source>
      <translation>Свой</translation>
    </message>
    <message>
      <source>AR method</source>
      <translation>Метод АР</translation>
    </message>
    <message>
      <source>Levinson, mel-warped</source>
      <translation>Левинсон, шкала мелов</translation>
    </message>
    <message>
      <source>Burg</source>
      <translation>Берг</translation>
    </message>
    <message>
      <source>Levinson</source>
      <translation>Левинсон</translation>
    </message>
    <message>
      <source>AR order</source>
      <translation>Порядок АР</translation>
    </message>
    <message>
      <source>Distance</source>
      <translation>Расстояние</translation>
    </message>
    <message>
      <source>Decoding</source>
      <translation>Декодирование</translation>
    </message>
    <message>
      <source>Fuzzy decoding</source>
      <translation>Нечёткое</translation>
    </message>
    <message>
      <source>Simple voting</source>
      <translation>Простое голосование</translation>
    </message>
    <message>
      <source>Sum of distances</source>
      <translation>Сумма расстояний</translation>
    </message>
    <message>
      <source>Hearing</source>
      <translation>Слух</translation>
    </message>
    <message>
      <source>At the desk</source>
      <translation>За столом</translation>
    </message>
    <message>
      <source>Advanced</source>
      <translation>Дополнительно</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>Настройки</translation>
    </message>
  </context>
  <context>
    <name>Spectra</name>
    <message>
      <source>Each vowel's spectrum appears here.</source>
      <translation>Здесь появится спектр каждой гласной.</translation>
    </message>
    <message>
      <source>low</source>
      <translation>низкие</translation>
    </message>
    <message>
      <source>high</source>
      <translation>высокие</translation>
    </message>
  </context>
  <context>
    <name>Spectrogram</name>
    <message>
      <source>Spectrogram</source>
      <translation>Спектрограмма</translation>
    </message>
  </context>
  <context>
    <name>TakesDialog</name>
    <message>
      <source>Record takes</source>
      <translation>Запись образцов</translation>
    </message>
    <message>
      <source>Say it your own way: it need not sound as it is spelled. One take will do; three are better.</source>
      <translation>Говорите по-своему: звучание может не совпадать с написанием. Хватит одного образца, три лучше.</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>Закрыть</translation>
    </message>
  </context>
  <context>
    <name>Tray</name>
    <message>
      <source>Show the window</source>
      <translation>Показать окно</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>Выйти</translation>
    </message>
    <message>
      <source>Wake</source>
      <translation>Разбудить</translation>
    </message>
    <message>
      <source>Sleep</source>
      <translation>Усыпить</translation>
    </message>
    <message>
      <source>Unmute</source>
      <translation>Включить микрофон</translation>
    </message>
    <message>
      <source>Mute</source>
      <translation>Выключить микрофон</translation>
    </message>
  </context>
  <context>
    <name>VoicePage</name>
    <message>
      <source>Profile</source>
      <translation>Профиль</translation>
    </message>
    <message>
      <source>New…</source>
      <translation>Создать…</translation>
    </message>
    <message>
      <source>Rename…</source>
      <translation>Переименовать…</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>Экспорт…</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>Импорт…</translation>
    </message>
    <message>
      <source>Forget corrections…</source>
      <translation>Забыть исправления…</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>Удалить…</translation>
    </message>
    <message>
      <source>Profiles</source>
      <translation>Профили</translation>
    </message>
    <message>
      <source>AR spectra</source>
      <translation>АР-спектры</translation>
    </message>
    <message>
      <source>Map of your vowels</source>
      <translation>Карта ваших гласных</translation>
    </message>
    <message>
      <source>Optional. Reading these commands aloud tunes the profile for all the others too.</source>
      <translation>Необязательно. Прочтите эти команды вслух, и профиль настроится и на все остальные.</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>Шаги</translation>
    </message>
    <message>
      <source>1. Vowels</source>
      <translation>1. Гласные</translation>
    </message>
    <message>
      <source>2. Read aloud</source>
      <translation>2. Чтение вслух</translation>
    </message>
    <message>
      <source>Your voice</source>
      <translation>Ваш голос</translation>
    </message>
    <message>
      <source>Name of the profile:</source>
      <translation>Имя профиля:</translation>
    </message>
    <message>
      <source>Forget everything learnt from corrections? Your vowels and takes stay.</source>
      <translation>Забыть всё, что выучено по исправлениям? Гласные и образцы останутся.</translation>
    </message>
    <message>
      <source>Delete the profile “{}” and all its recordings?</source>
      <translation>Удалить профиль «{}» со всеми записями?</translation>
    </message>
  </context>
  <context>
    <name>VowelMap</name>
    <message>
      <source>With three vowels or more, this maps how far apart they lie.</source>
      <translation>Когда гласных будет три или больше, здесь появится карта расстояний между ними.</translation>
    </message>
  </context>
  <context>
    <name>Window</name>
    <message>
      <source>Pages</source>
      <translation>Разделы</translation>
    </message>
    <message>
      <source>Listen</source>
      <translation>Слушать</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>Команды</translation>
    </message>
    <message>
      <source>Voice</source>
      <translation>Голос</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>Настройки</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>Запуск…</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>Скрыть</translation>
    </message>
    <message>
      <source>Quit, and lose your latest edits?</source>
      <translation>Выйти и потерять последние правки?</translation>
    </message>
  </context>
  <context>
    <name>Words</name>
    <message>
      <source>Starting…</source>
      <translation>Запуск…</translation>
    </message>
    <message>
      <source>Listening</source>
      <translation>Слушает</translation>
    </message>
    <message>
      <source>Waiting for the key</source>
      <translation>Ждёт клавишу</translation>
    </message>
    <message>
      <source>Asleep</source>
      <translation>Спит</translation>
    </message>
    <message>
      <source>Muted</source>
      <translation>Микрофон выключен</translation>
    </message>
    <message>
      <source>No sound</source>
      <translation>Нет звука</translation>
    </message>
    <message>
      <source>Microphone lost</source>
      <translation>Микрофон пропал</translation>
    </message>
    <message>
      <source>Recognised</source>
      <translation>Распознано</translation>
    </message>
    <message>
      <source>Not done: approve its action under Commands</source>
      <translation>Не выполнено: разрешите действие в разделе «Команды»</translation>
    </message>
    <message>
      <source>Went to sleep</source>
      <translation>Уснул</translation>
    </message>
    <message>
      <source>Woke up</source>
      <translation>Проснулся</translation>
    </message>
    <message>
      <source>Cancelled</source>
      <translation>Отменено</translation>
    </message>
    <message>
      <source>There was nothing to choose</source>
      <translation>Выбирать было не из чего</translation>
    </message>
    <message>
      <source>Unsure: another command sounds as likely</source>
      <translation>Сомнение: другая команда так же вероятна</translation>
    </message>
    <message>
      <source>Unsure: it may not have been a command</source>
      <translation>Сомнение: возможно, это не команда</translation>
    </message>
    <message>
      <source>This command always asks first</source>
      <translation>Эта команда всегда спрашивает</translation>
    </message>
    <message>
      <source>Ignored: it sounded like no command</source>
      <translation>Пропущено: не похоже ни на одну команду</translation>
    </message>
    <message>
      <source>Ignored: that command is not active now</source>
      <translation>Пропущено: эта команда сейчас неактивна</translation>
    </message>
    <message>
      <source>Ignored: it was part of longer talk</source>
      <translation>Пропущено: часть долгой речи</translation>
    </message>
    <message>
      <source>Ignored: some of the sound was lost</source>
      <translation>Пропущено: часть звука потеряна</translation>
    </message>
    <message>
      <source>Ignored: asleep</source>
      <translation>Пропущено: режим сна</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>Ввести</translation>
    </message>
    <message>
      <source>Press</source>
      <translation>Нажать</translation>
    </message>
    <message>
      <source>Hold</source>
      <translation>Удержать</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>Скопировать</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>Открыть</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>Запустить</translation>
    </message>
    <message>
      <source>Grid</source>
      <translation>Сетка</translation>
    </message>
    <message>
      <source>Click</source>
      <translation>Щелчок</translation>
    </message>
    <message>
      <source>Drag</source>
      <translation>Перетащить</translation>
    </message>
    <message>
      <source>Scroll</source>
      <translation>Прокрутить</translation>
    </message>
    <message>
      <source>Switch group</source>
      <translation>Сменить группу</translation>
    </message>
    <message>
      <source>Wait</source>
      <translation>Подождать</translation>
    </message>
    <message>
      <source>Repeat last</source>
      <translation>Повторить</translation>
    </message>
    <message>
      <source>Nothing was heard.</source>
      <translation>Ничего не слышно.</translation>
    </message>
    <message>
      <source>No vowel was heard.</source>
      <translation>Гласной не слышно.</translation>
    </message>
    <message>
      <source>Too quiet: move closer.</source>
      <translation>Слишком тихо: сядьте ближе.</translation>
    </message>
    <message>
      <source>Too loud: move back.</source>
      <translation>Слишком громко: отодвиньтесь.</translation>
    </message>
    <message>
      <source>The room is noisy.</source>
      <translation>В комнате шумно.</translation>
    </message>
    <message>
      <source>Too short: hold it longer.</source>
      <translation>Слишком коротко: протяните дольше.</translation>
    </message>
    <message>
      <source>Unlike the other takes of “{}”.</source>
      <translation>Не похоже на другие образцы «{}».</translation>
    </message>
    <message>
      <source>Sounds very like “{}”.</source>
      <translation>Очень похоже на «{}».</translation>
    </message>
  </context>
  <context>
    <name>_StepRow</name>
    <message>
      <source>Kind of step</source>
      <translation>Вид шага</translation>
    </message>
    <message>
      <source>Remove this step</source>
      <translation>Убрать этот шаг</translation>
    </message>
    <message>
      <source>Choose</source>
      <translation>Выбрать</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>Текст</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>Клавиши</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>Секунды</translation>
    </message>
    <message>
      <source>Left button</source>
      <translation>Левая кнопка</translation>
    </message>
    <message>
      <source>Right button</source>
      <translation>Правая кнопка</translation>
    </message>
    <message>
      <source>Middle button</source>
      <translation>Средняя кнопка</translation>
    </message>
    <message>
      <source>Double click</source>
      <translation>Двойной щелчок</translation>
    </message>
    <message>
      <source>Down</source>
      <translation>Вниз</translation>
    </message>
    <message>
      <source>Up</source>
      <translation>Вверх</translation>
    </message>
    <message>
      <source>Left</source>
      <translation>Влево</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>Вправо</translation>
    </message>
    <message>
      <source>Web address or file</source>
      <translation>Веб-адрес или файл</translation>
    </message>
    <message>
      <source>Program and its arguments</source>
      <translation>Программа и её аргументы</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>Показать</translation>
    </message>
    <message>
      <source>Hide</source>
      <translation>Скрыть</translation>
    </message>
    <message>
      <source>Pick up</source>
      <translation>Взять</translation>
    </message>
    <message>
      <source>Drop</source>
      <translation>Отпустить</translation>
    </message>
    <message>
      <source>Notches</source>
      <translation>Щелчки колеса</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>Группа</translation>
    </message>
    <message>
      <source>Times</source>
      <translation>Сколько раз</translation>
    </message>
  </context>
</TS>
### Bookings, clients and price lists on their way in from other programs.

## The file as a whole. What is said of files and rows also appears in terminals, so it takes no markup.

import-nothing = Ничего не загружено.
import-overtaken = Пока файл загружался, данные студии всё время менялись. Попробуйте ещё раз.
import-line = { $named ->
        [0] строка { $number }
       *[other] строка { $number } листа «{ $sheet }»
    }
import-field = { $field ->
        [date] дата
        [time] время начала
        [end] время окончания
        [end_date] дата окончания
        [zone] часовой пояс
        [all_day] весь день
        [duration] длительность
        [hours] длительность в часах
        [service] услуга
        [title] услуга и клиент
        [name] имя клиента
        [first_name] имя
        [last_name] фамилия
        [guest] участник
        [phone] телефон
        [country_code] код страны
        [specialist] специалист
        [room] кабинет
        [unit] объект
        [comment] комментарий
        [status] статус
        [label] метка
        [series] повторяющееся событие
        [cancelled] отметка об отмене
        [no_show] отметка о неявке
        [came] пришёл или нет
        [am_pm] до или после полудня
        [seats] число мест
        [price] цена
        [sales] выручка
        [charged] итоговая сумма
        [least] цена от
        [price_from] тип цены
        [price_to] цена до
        [currency] валюта
        [category] категория
       *[other] не загружать
    }
import-unknown-encoding = Кодировки «{ $encoding }» нет. Попробуйте --encoding cp1251, cp1252 или utf-16.
import-workbook = Не удалось открыть книгу ({ $error }). Сохраните её заново в XLSX, без пароля.
import-calendar = Не удалось прочитать календарь ({ $error }). Исправьте или удалите это событие и выгрузите календарь заново.
import-calendar-cut = Файл календаря оборван. Выгрузите его заново.
import-formats = Записи, клиентов и цены я загружаю из CSV, XLSX, XLS и ODS, а записи — ещё из ICS и ZIP с календарями.
import-web-page = Несмотря на название, это веб-страница или XML. Откройте файл в редакторе таблиц и сохраните в XLSX.
import-no-rows = В этом файле ничего нет.
import-no-header = В таблице не хватает столбца: { $missing }.
import-no-such-column = Столбца «{ $title }» нет. В файле есть: { $names }.
import-too-many = Так можно загрузить не больше { $limit } строк. Разделите файл или загрузите его на сервере командой slotkeeper import-bookings: она берёт CSV любого размера.
import-too-wide = Столбцов в таблице может быть не больше { $limit }. Удалите лишние.
import-unpacked = В распакованном виде эта книга больше { $limit } МБ. Скопируйте таблицу в новую книгу или сохраните её как «CSV UTF-8».
import-far = Лист «{ $sheet }» доходит до строки { $rows } и столбца { $columns }, а ячеек в книге может быть не больше { $limit }. Удалите то, что стоит далеко от таблицы, или скопируйте таблицу в новую книгу.
import-stray-cell = В этой книге есть случайная ячейка далеко от таблицы. Скопируйте таблицу в новую книгу.
import-too-heavy = На чтение этого файла нужно больше { $seconds } с или { $megabytes } МБ памяти. Разбейте файл на части или удалите лишние столбцы. В книге Excel обычно виновата случайная ячейка далеко от таблицы: скопируйте таблицу в новую книгу.
import-quotes = Ячейка начинается с кавычки, но не заканчивается ею. Возьмите в кавычки всю ячейку, а кавычки внутри удвойте.
import-does-not-fit = То, что добавляет этот файл, не помещается в настройки студии: см. { $where }. Выберите из того, что уже есть, или добавьте нужное в /settings.

## Questions

import-encoding = Файл не в кодировке { $encoding }. Сохраните его как «CSV UTF-8» или XLSX либо укажите, как он был сохранён.
import-which-kind = Что взять из этого файла?
import-which-column = В каком столбце { $field }?
import-what-column = Что в столбце «{ $title }»? Там написано: { $values }. От него может зависеть время, специалист или статус визита, поэтому гадать не буду.
import-more-visits = Похоже, в столбце «{ $title }» отдельные визиты, а я читаю из строки только один. Дайте каждому свою строку, а специалиста укажите в столбце — или не загружайте этот столбец.
import-odd-date = В «{ $text }» день и месяц стоят не так, как принято в стране студии. Это опечатка или так во всём файле? Что идёт первым?
import-ambiguous-date = В «{ $text }» непонятно, где день, а где месяц: ни файл, ни страна студии не подсказывают. Что идёт первым?

## What is said before anything is written

import-unread = Не загружаются столбцы: { $names }.
import-skipped = Не загружаются листы, на которых что-то другое: { $names }.
import-unseen = В файле такого формата я не вижу цветов, зачёркивания и того, какие строки скрыты: они загрузятся как остальные. Сохраните его в XLSX или укажите им статус.
import-no-colours = Я не вижу цветов и условного форматирования. Если ими отмечены отмены, укажите этим строкам статус.
import-marked = { $mark ->
        [struck] Эти строки зачёркнуты
        [partly] Эти строки зачёркнуты частично
       *[hidden] Эти строки скрыты
    }: { $names }. Что с ними делать?
import-marked-way = { $way ->
        [cancelled] Это отмены
        [keep] Загрузить как остальные
       *[skip] Не загружать
    }
import-marked-as = { $mark ->
        [struck] Зачёркнутые строки
        [partly] Частично зачёркнутые строки
       *[hidden] Скрытые строки
    } { $way ->
        [cancelled] загрузятся как отменённые
        [keep] загрузятся как остальные
       *[skip] пропущены
    }: { $names }.
import-from-headings = Взято из названий листов и заголовков для строк под ними: { $names }.
import-units = Пропущены строки с объектами — их бронируют через сделку: { $names }.
import-totals = Пропущены строки с итогами: { $names }.
import-all-day = События на весь день — не визиты, и время они не закроют. Выходные отметьте через /off. Пропущены: { $names }.
import-endless = Бессрочные повторы загружаются до { $until }: { $names }.
import-shortened = Комментарии сокращены до 500 знаков в строках: { $names }.
import-order = { $order ->
        [mdy] В датах первым читается месяц.
        [ymd] В датах первым читается год.
       *[other] В датах первым читается день.
    }
import-headings = Строки без цены и длительности считаются категориями: { $names }.
import-no-length = Без длительности, поэтому по одному часу: { $names }.
import-kept = Уже есть с другой ценой или длительностью и не изменятся: { $names }.

## A row

import-spills = Ячеек больше, чем заголовков. Текст, в котором есть разделитель, возьмите в кавычки.
import-empty = Нужно заполнить: { $missing }.
import-repeats = Точно такая же строка уже есть ({ $other }). Удалите одну из них.
import-bad-date = «{ $text }» — не дата с годом{ $order ->
        [dmy] , если первым, как в остальных, идёт день
        [mdy] , если первым, как в остальных, идёт месяц
       *[other] {""}
    }. Напишите так: 2027-01-31.
import-wrong-weekday = «{ $text }» читается как { $day }, а это другой день недели. Исправьте дату или день.
import-which-client = Непонятно, кто здесь клиент: { $text }. Напишите название так: «Стрижка - Ира».
import-bad-time = Непонятное время: «{ $text }». Напишите так: 14:30 или 14:30-15:15.
import-ambiguous-time = «{ $text }» — это { $early }, когда студия закрыта, или { $late }? Напишите одно из двух.
import-two-starts = «{ $first }» и «{ $second }» указывают на разное начало. Исправьте одно из них или не загружайте этот столбец.
import-bad-end = Окончание «{ $text }» — не позже начала.
import-bad-zone = Не знаю часового пояса «{ $text }». Напишите так: Europe/Moscow или UTC+03:00.
import-ambiguous-duration = Длительность «{ $text }» можно понять по-разному. Напишите её в минутах, например 90, или как 1:30.
import-bad-phone = «{ $text }» — не номер телефона. Напишите его как { $example } или оставьте ячейку пустой.
import-rounded-phone = Таблица округлила телефон до «{ $text }». Задайте столбцу текстовый формат и введите номер заново.
import-bad-status = Статуса «{ $text }» нет. Подойдут «подтверждена», «ждёт ответа», «состоялась», «неявка», «отменена» или пустая ячейка.
import-unclear-note = Заметка «{ $text }» может означать, что визит не в силе: { $visit }.
import-bad-seats = «{ $text }» — не число мест.
import-no-service = Не указана услуга. В календаре пишите название так: «Стрижка - Ирина».
import-unknown-service = Услуги «{ $text }» нет. В студии есть: { $known }.
import-unknown-resource = Специалиста или кабинета «{ $text }» нет. В студии есть: { $known }.
import-service-namesakes = Услуг с названием «{ $text }» несколько. Укажите id: { $ids }.
import-resource-namesakes = «{ $text }» подходит сразу нескольким. Укажите id: { $ids }.
import-unit-service = «{ $service }» — это бронь объекта: у неё нет времени, и нужна сделка. Откройте /deals.
import-not-combined = «{ $text }» нельзя объединить в один визит. Запишите каждую услугу отдельной строкой.
import-clash = { $resource }: время занято ({ $other }) — { $when }, считая перерывы до и после.
import-blocked = { $resource }: это время закрыто или отдано групповому занятию.
import-full = На «{ $service }» не хватает мест: всего их { $seats }.
import-not-begun = По статусу визит уже прошёл, а по дате он ещё впереди.
import-other-currency = Цена указана в { $currency }, а у студии цены в { $ours }.
import-same-service = Такая услуга в файле уже есть ({ $other }). Дайте им разные названия.
import-too-many-services = Услуг в студии может быть не больше { $limit }.
import-problem = Ошибка

## In chat

import-for-desk = Загружать записи и клиентов из файла может только владелец или администратор. Передайте файл кому-то из них.
import-for-owner = Похоже, это прайс-лист, а менять услуги может только владелец. Передайте файл ему.
import-in-private = Чтобы загрузить из этого файла записи, клиентов или цены, пришлите его мне в личный чат.
import-use-buttons = Ответьте кнопками выше или нажмите там «Отмена».
import-one-file = Пришлите файлы по одному: сначала прайс-лист, потом клиентов, потом записи.
import-too-big = Здесь я принимаю файлы до { $limit } МБ. Разделите файл или загрузите его на сервере командой <code>slotkeeper import-bookings</code>: она берёт CSV любого размера.
import-moved-on = На это вы уже ответили.
import-dropped = Из файла { $name } ничего не загружено. Его можно прислать снова.
import-as = { $kind ->
        [clients] Это список клиентов
        [services] Это прайс-лист
       *[other] Это записи
    }
import-as-text = { $encoding ->
        [cp1251] Windows, кириллица
        [cp1252] Windows, латиница
       *[other] «Текст Юникод» из Excel
    }
import-dates = { $order ->
        [mdy] Месяц: 01/31/27
        [ymd] Год: 27/01/31
       *[other] День: 31/01/27
    }
import-no-column = Такого столбца нет
import-match = { $kind ->
        [service] <b>{ $text }</b> — это какая из ваших услуг?
        [resource] <b>{ $text }</b> — это кто из специалистов или какой кабинет?
        [calendar] Чьи записи в календаре <b>{ $text }</b>?
        [note] Заметка может означать, что визит не в силе: «<b>{ $text }</b>». Что с ним?
        [status] Что означает статус <b>{ $text }</b>?
       *[other] В некоторых строках не указана услуга. Какая это услуга?
    } Строк: { $rows }.
import-example = Например: { $event }
import-note-means = { $status ->
        [cancelled] Визит отменён
        [no_show] Клиент не пришёл
       *[other] Визит в силе
    }
import-notes-stand = Все эти визиты в силе: { $count }
import-quoted = «{ $text }»
import-unnamed = строки без услуги
import-more-unknown = Дальше ещё { $count }: { $names }
import-owner-adds = Добавить новое может владелец.
import-anyone = Любой свободный
import-add = { $kind ->
        [service] ➕ Добавить как новую услугу
       *[other] ➕ Добавить как нового специалиста
    }
import-skip-rows = Пропустить эти строки
import-do-add_all = ➕ Добавить все: { $count }
import-do-skip_all = Пропустить все
import-do-again = Начать заново
import-do-drop = Отмена
import-do-columns = Изменить столбцы
import-do-rows = Строки с ошибками — файлом
import-do-apply = { $bad ->
        [0] Применить
       *[other] Применить, пропустив { $bad }
    }
import-swap = Поменять день и месяц
import-columns = Вот как я читаю столбцы. Нажмите на столбец, чтобы изменить.
import-column = Что в столбце <b>{ $title }</b>?
import-taken-for = { $studio }: похоже, это { $kind ->
        [clients] <b>список клиентов</b>
        [services] <b>прайс-лист</b>
       *[other] <b>записи</b>
    }.
import-counts = Новых: { $new }. Уже есть: { $present }.
import-noted = Заметка добавится к тем, кто уже есть: { $count }.
import-passed-over = Пропущено событий по вашей просьбе: { $count }.
import-new-services = Новые услуги: { $names }.
import-new-staff = Новые специалисты: { $names }.
import-bad = ⚠️ <b>Строк с ошибками: { $count }.</b>
import-waits = Пока вы не нажмёте «Применить», ничего не сохранится. Клиенты сообщений об этом не получат.
import-nothing-new = Добавлять нечего.
import-outdated = ⚠️ За это время изменились настройки или записи. Посмотрите ещё раз.
import-done = ✅ Добавлено: { $added }. Уже были: { $present }.
import-skipped-rows = Пропущено строк: { $count }. Они в файле ниже.
import-where = { $kind ->
        [clients] Найти их можно через /clients.
        [services] На них уже можно записаться. Кто какую услугу оказывает, укажите в /settings.
       *[other] Посмотреть их по дням можно в /today.
    }
import-check-settings = Новые услуги и специалисты уже видны клиентам. Проверьте часы работы и цены в /settings.
import-to-fix = Эти строки не загружаются, причина — в первом столбце. Исправьте их и пришлите мне этот файл.

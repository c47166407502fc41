### Spreadsheets and webhooks, which carry a studio's data to and from other programs.

## Export. core/exchange/spreadsheets/columns.py has to know these titles and statuses, to read them back.

export-caption = { $studio }: { $count ->
        [one] { $count } запись
        [few] { $count } записи
       *[many] { $count } записей
    }. В файле имена и телефоны клиентов — не пересылайте его посторонним.
export-empty = { $studio }: записей пока нет, выгружать нечего.
column-id = Запись
column-date = Дата
column-time = Время
column-duration = Минут
column-service = Услуга
column-specialist = Специалист
column-room = Кабинет
column-unit = Объект
column-name = Имя
column-phone = Телефон
column-status = Статус
column-seats = Мест
column-price = Цена
column-price_from = Цена минимальная
column-price_to = Цена до
export-yes = да
column-total = Сумма
column-paid = Оплачено
column-currency = Валюта
column-comment = Комментарий
column-answers = Ответы
export-status = { $status ->
        [pending] ждёт ответа
        [awaiting_payment] ждёт оплаты
        [confirmed] подтверждена
        [completed] состоялась
        [no_show] неявка
        [rejected] отклонена
        [expired] истекла
        [moved] перенесена
        [move_asked] запрошен перенос
       *[cancelled] отменена
    }

## Import. These appear in terminals, so they take no markup.

import-done = Добавлено: { $added }. Уже были: { $present }.
import-nothing = Ничего не загружено.
import-overtaken = Пока файл загружался, записи на то же время всё время менялись. Попробуйте ещё раз.
import-unread = Пропущены столбцы: { $names }.
import-skipped = Пропущены листы без столбца даты, времени, услуги или имени: { $names }.
import-units = Пропущены строки с объектами — их бронируют через сделку: { $names }.
import-unit-service = «{ $service }» — это бронь объекта: у неё нет времени, и нужна сделка. Откройте /deals.
import-line = { $named ->
        [0] строка { $number }
       *[other] строка { $number } листа «{ $sheet }»
    }
import-encoding = Файл не в кодировке { $encoding }. Сохраните его как «CSV UTF-8» или XLSX либо укажите кодировку: --encoding cp1251 для русской Windows, cp1252 для западноевропейской, utf-16 для «Текста Юникод».
import-unknown-encoding = Кодировки «{ $encoding }» нет. Попробуйте --encoding cp1251, cp1252 или utf-16.
import-workbook = Не удалось открыть книгу ({ $error }). Сохраните её заново в XLSX, без пароля.
import-no-header = В таблице нужна строка заголовков: дата, время, услуга и имя. Не найдено: { $missing }.
import-too-many = В одном файле может быть не больше { $limit } записей. Разделите его и загрузите по частям.
import-too-long = В файле слишком много строк: вместе с пустыми их может быть не больше { $limit }. Удалите пустые или разделите файл.
import-unpacked = В распакованном виде эта книга больше { $limit } МБ. Скопируйте таблицу в новую книгу или сохраните её как «CSV UTF-8».
import-far = Лист «{ $sheet }» доходит до строки { $rows } и столбца { $columns }, а ячеек в книге может быть не больше { $limit }. Удалите то, что стоит далеко от таблицы, или скопируйте таблицу в новую книгу.
import-too-heavy = На чтение этого файла нужно больше { $seconds } с или { $megabytes } МБ памяти. Разбейте файл на части или удалите лишние столбцы. В книге Excel обычно виновата случайная ячейка далеко от таблицы: скопируйте таблицу в новую книгу.
import-twice = Столбцы «{ $first }» и «{ $second }» означают одно и то же. Переименуйте лишний.
import-quotes = Ячейка начинается с кавычки, но не заканчивается ею. Возьмите в кавычки всю ячейку, а кавычки внутри удвойте.
import-spills = Ячеек больше, чем заголовков. Текст, в котором есть разделитель, возьмите в кавычки.
import-empty = Нужно заполнить: { $columns }.
import-repeats = Точно такая же строка уже есть ({ $other }). Удалите одну из них.
import-bad-date = «{ $text }» — не дата с годом. Напишите так: 2027-01-31{ $order ->
        [dmy] {" "}или, как принято в стране студии, 31.01.2027
        [mdy] {" "}или, как принято в стране студии, 01/31/2027
       *[other] {""}
    }.
import-ambiguous-date = В «{ $text }» непонятно, где день, а где месяц, и страна студии не подсказывает. Напишите так: 2027-01-31.
import-bad-time = Непонятное время: «{ $text }». Напишите так: 14:30 или 14:30-15:15.
import-ambiguous-time = «{ $text }» — это { $early }, когда студия закрыта, или { $late }? Напишите одно из двух.
import-ambiguous-duration = Длительность «{ $text }» можно понять по-разному. Напишите её в минутах, например 90, или как 1:30.
import-bad-phone = «{ $text }» — не номер телефона. Напишите его как { $example } или оставьте ячейку пустой.
import-rounded-phone = Таблица округлила телефон до «{ $text }». Задайте столбцу текстовый формат и введите номер заново.
import-bad-status = Статуса «{ $text }» нет. Подойдут «подтверждена», «ждёт ответа», «состоялась», «неявка», «отменена» или пустая ячейка.
import-bad-seats = «{ $text }» — не число мест.
import-unknown-service = Услуги «{ $text }» нет. В студии есть: { $known }.
import-unknown-resource = Специалиста или кабинета «{ $text }» нет. В студии есть: { $known }.
import-namesakes = «{ $text }» подходит сразу нескольким. Укажите id: { $ids }.
import-not-combined = «{ $text }» нельзя объединить в один визит. Запишите каждую услугу отдельной строкой.
import-clash = { $resource }: время занято ({ $other }) — { $when }, считая перерывы до и после.
import-blocked = { $resource }: это время закрыто или отдано групповому занятию.
import-full = На «{ $service }» не хватает мест: всего их { $seats }.
import-not-begun = По статусу визит уже прошёл, а по дате он ещё впереди.

## Webhooks

webhook-failure = { $failure ->
        [timeout] она не отвечает вовремя
        [tls] не удаётся установить защищённое соединение
        [unreachable] с ней нет связи
       *[other] она отвечает { $failure }
    }
webhook-down =
    ⚠️ <b>{ $studio }</b>: подключённая программа (вебхук { $place }) не принимает данные о записях — { $cause }.

    Запись в боте работает как обычно. Буду повторять отправку три дня. Сообщите тому, кто настраивал подключение.
webhook-losing =
    ⚠️ <b>{ $studio }</b>: подключённая программа (вебхук { $place }) уже три дня не принимает данные — { $cause }. Самые старые я больше не отправляю.

    Сами записи целы. Тот, кто обслуживает бота, может выгрузить пропущенное командой <code>slotkeeper events</code>.
webhook-well = ✅ <b>{ $studio }</b>: подключённая программа (вебхук { $place }) снова принимает данные.

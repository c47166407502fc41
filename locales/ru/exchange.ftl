### Exports and webhooks, which carry a studio's data to other programs.

## Export. core/exchange/spreadsheets/ has to know these titles and statuses, to read them back.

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
column-charged = Итого
column-on_pass = По абонементу
column-share = Доля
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

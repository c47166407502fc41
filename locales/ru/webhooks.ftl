### Webhooks, which send a studio's events to other programs.

mistake-webhook-url = Нужен полный адрес, который начинается с https:// или http://.
mistake-webhook-secret = Нужен ключ вида whsec_ и не меньше 16 случайных байт в base64. Создать его можно так: echo whsec_$(openssl rand -base64 32)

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

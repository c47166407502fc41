### Words that several features share, the help and the command menus.

## Buttons

language-name = 🌐 Русский
back = ‹ Назад
page-previous = ‹ Пред.
page-next = След. ›
cancel = Отменить
yes = Да

## Time and money

unit-d = { $count ->
        [one] { NUMBER($count, useGrouping: 0) } день
        [few] { NUMBER($count, useGrouping: 0) } дня
       *[many] { NUMBER($count, useGrouping: 0) } дней
    }
unit-h = { $count } ч
unit-m = { $count } мин
unit-s = { $count } с
zone = { $city }
in-zone = { $when } ({ $zone })
price-free = бесплатно
seats = { $count ->
        [one] { $count } место
        [few] { $count } места
       *[many] { $count } мест
    }

## A booking's lines

service-with = { $service } · { $who }
line-when = 🗓 { $when } ({ $zone })
line-where = 📍 { $location }
line-online = 💻 Онлайн · { $studio }
line-link = 🔗 { $link }
line-studio-time = 🕒 По времени студии: { $when } ({ $zone })
line-client-time = 🌍 У клиента: { $when } ({ $zone })
line-client = 👤 { $client }
line-guest = 👤 Придёт: { $guest }
line-comment = 💬 { $text }
line-answer = 📝 <i>{ $question }</i> { $answer }
line-reason = Причина: { $text }
line-pause = ⏸ свободно { $times }
status-mark = { $status ->
        [held] ⏳
        [pending] 🟡
        [awaiting_payment] 💳
        [confirmed] 🟢
        [completed] ✔️
        [no_show] 🚫
        [expired] ⌛
       *[other] 🔴
    }

## Ready-made reasons, which the client reads as they are

reason-client_asked = По просьбе клиента
reason-unavailable = Это время уже недоступно
reason-specialist_away = Специалист не сможет принять
reason-unreachable = Не удалось дозвониться
reason-other = ✏️ Другая причина
reason-session_cancelled = Занятие не состоится
reason-deal_cancelled = Сделка отменена
reason-moved = Перенос на другое время
reason-superseded = Больше не требуется

## Command menus

menu-start = Записаться
menu-my = Мои записи
menu-language = Язык · Language
menu-help = Как это работает
menu-forget = Удалить мои данные
menu-today = Записи на день
menu-new = Записать клиента
menu-off = Закрыть время: отгул, болезнь
menu-requests = Заявки без ответа
menu-classes = Занятия и списки участников
menu-waitlist = Лист ожидания
menu-clients = Найти клиента
menu-figures = Итоги недели и месяца
menu-refunds = Незакрытые возвраты
menu-export = Выгрузить записи в таблицу
menu-units = Шахматка объектов
menu-deals = Сделки
menu-calendar = Ваш календарь: записи и занятое время
menu-settings = Настройки студии
bot-description = Запись в несколько нажатий: выберите услугу и свободное время, оставьте телефон. Я пришлю ответ и напомню о визите. Перенести или отменить запись можно здесь же.

## Help

help =
    Выберите услугу и время, оставьте номер телефона. Ответ придёт сюда, а перед визитом мы напомним. Можно и просто написать, например «в пятницу после шести».

    /start — записаться
    /my — посмотреть или изменить записи
    /language — Русский или English
help-for-staff = <b>Сотрудникам.</b>{ $cards ->
        [0] {""}
       *[other] {" "}Каждая заявка приходит карточкой. Администратор подтверждает или отклоняет её, и клиент получает ответ.
    }
help-today = /today — записи на сегодня или на другой день: /today 20 янв
help-new = /new — записать клиента на месте или по телефону: /new пятница 18:30
help-off = /off — закрыть время: перерыв, больничный, отпуск
help-requests = /requests — заявки без ответа
help-classes = /classes — занятия и кто на них записан
help-waitlist = /waitlist — лист ожидания
help-clients = /clients — найти клиента по имени или телефону
help-figures = /figures — итоги недели или месяца
help-refunds = /refunds — незакрытые возвраты
help-export = /export — все записи таблицей
help-units = /units — шахматка: что свободно, забронировано и продано
help-deals = /deals — сделки
help-calendar = /calendar — ваш календарь: записи в нём и занятое время из него
help-settings = /settings — услуги, часы работы, сотрудники, ссылки и всё остальное

## When nothing else fits

unknown-link = Эта ссылка не работает. Попросите новую у того, кто её прислал.
stray = Я бот для записи и не знаю, для какой студии это сообщение.
is-it-the-answer = Тем временем пришло другое сообщение. Это ваш ответ на этот вопрос?
asked-a-colleague = Пока ничего не сделано: вопрос был к вашему коллеге. Это ответ на него?
it-is-the-answer = ↩️ Это ответ на этот вопрос
answer-for-client = ↩️ Это ответ, и клиент его увидит
last-is-the-answer = ↩️ Последнее — ответ на этот вопрос
is-it-the-reason = Пока ничего не сделано. Это причина? Её увидит клиент.
end-with-reason = { $act ->
        [reject] Отклонить #{ $id } с этой причиной
        [series] Отменить #{ $id } и все следующие с этой причиной
       *[cancel] Отменить #{ $id } с этой причиной
    }
doubt-with-reason = Не принять чек к #{ $id } с этой причиной
move-to-typed = Перенести #{ $id } на это время
book-typed = Записать на это время
send-to-class = ✉️ Отправить всем участникам занятия
question-closed = Этот вопрос уже закрыт.
edit-not-taken = Исправление ничего не изменило: я учёл это сообщение в первоначальном виде.
reply-not-taken = Ничего не сделано: это сообщение не ждёт ответа, и клиент ответов на него не видит. Если в нём был вопрос, откройте его заново.
unknown-command = Такой команды я не знаю. Список команд — в /help.
stray-staff = Это сообщение никому не отправлено. Чтобы написать клиенту, ответьте на его сообщение или найдите его через /clients. Остальные команды — в /help.
stray-not-desk = Это сообщение никому не отправлено. Написать клиенту, приложить чек или договор может только владелец или администратор. Остальные команды — в /help.
stray-for-what = { $count ->
        [1] Сообщение пока никуда не ушло. Что с ним сделать?
       *[other] Сообщения ({ $count }) пока никуда не ушли. Что с ними сделать?
    }
old-button = Эта кнопка устарела.
sorry = Простите, что-то пошло не так. Попробуйте ещё раз или отправьте /start.
your-id = Ваш Telegram ID: <code>{ $id }</code>.
group-id = ID этой группы: <code>{ $id }</code>.

## For someone who writes or taps faster than the bot allows

too-fast-tap = Слишком быстро. Подождите несколько секунд и нажмите ещё раз.
too-fast-message = Слишком много сообщений подряд, последние пришлось пропустить. Подождите полминуты и отправьте их ещё раз.
please-wait = ⏳ Это займёт больше времени, чем обычно. Ничего не пропало: отвечу, как только смогу.
one-moment = Секунду…
edits-paused = Telegram ограничил частоту правок в группе: сообщение обновится примерно через { $seconds } с.
files-barred = В этой группе мне нельзя отправлять такие файлы. Разрешите их в настройках группы или откройте тот же экран в личном чате со мной: через /today или /requests.
files-diverted = 📎 В этой группе мне нельзя отправлять некоторые файлы, поэтому файл от клиента ({ $whom }) отправляю владельцам в личный чат.
files-not-diverted = ⚠️ Файл от клиента ({ $whom }) никто не получил: ни один владелец не открыл личный чат со мной. Разрешите фото и файлы в настройках группы. Чек или договор после этого откроется из карточки записи, остальное попросите прислать ещё раз.
files-diverted-owner = 📎 { $studio }: в рабочей группе мне нельзя отправлять такие файлы, поэтому файл от клиента ({ $whom }) пришёл вам. Чтобы они приходили в группу, разрешите в её настройках фото и файлы или сделайте меня администратором.

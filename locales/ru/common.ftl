### Words that every audience sees.

## Buttons

language-name = 🌐 Русский
back = ‹ Назад
page-previous = ‹ Пред.
page-next = След. ›
cancel = Отменить

## Time and money

unit-d = { $count ->
        [one] { $count } день
        [few] { $count } дня
       *[many] { $count } дней
    }
unit-h = { $count } ч
unit-m = { $count } мин
unit-s = { $count } с
zone = { $city }
price-free = бесплатно

## A booking's lines

service-with = { $service } · { $who }
line-when = 🗓 { $when } ({ $zone })
line-where = 📍 { $place }
line-client = 👤 { $client }
line-guest = 👤 Придёт: { $guest }
line-comment = 💬 { $text }
line-reason = Причина: { $text }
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

## Command menus

menu-start = Записаться
menu-my = Мои записи
menu-language = Язык · Language
menu-help = Как это работает
menu-requests = Заявки без ответа
menu-settings = Настройки студии

## When nothing else fits

old-button = Эта кнопка устарела.
sorry = Простите, что-то пошло не так. Попробуйте ещё раз или отправьте /start.
your-id = Ваш Telegram ID: <code>{ $id }</code>.
group-id = ID этой группы: <code>{ $id }</code>.

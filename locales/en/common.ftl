### Words that every audience sees.

## Buttons

language-name = 🌐 English
back = ‹ Back
page-previous = ‹ Previous
page-next = Next ›
cancel = Cancel

## Time and money

unit-d = { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
unit-h = { $count } h
unit-m = { $count } min
unit-s = { $count } s
zone = { $city } time
price-free = free

## A booking's lines

service-with = { $service } with { $who }
line-when = 🗓 { $when } ({ $zone })
line-where = 📍 { $place }
line-client = 👤 { $client }
line-guest = 👤 For { $guest }
line-comment = 💬 { $text }
line-reason = Reason: { $text }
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

reason-client_asked = The client asked to cancel
reason-unavailable = This time is no longer available
reason-specialist_away = The specialist is away
reason-unreachable = We couldn’t get through by phone
reason-other = ✏️ Type a reason

## Command menus

menu-start = Book a time
menu-my = My bookings
menu-language = Language · Язык
menu-help = How this works
menu-requests = Requests waiting for an answer
menu-settings = Studio settings

## When nothing else fits

old-button = That button is out of date.
sorry = Sorry, something went wrong on our side. Please try again, or send /start.
your-id = Your Telegram id is <code>{ $id }</code>.
group-id = This group’s id is <code>{ $id }</code>.

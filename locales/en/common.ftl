### Words that several features share, the help and the command menus.

## Buttons

language-name = 🌐 English
back = ‹ Back
page-previous = ‹ Previous
page-next = Next ›
cancel = Cancel
yes = Yes

## Time and money

unit-d = { $count ->
        [one] { NUMBER($count, useGrouping: 0) } day
       *[other] { NUMBER($count, useGrouping: 0) } days
    }
unit-h = { $count } h
unit-m = { $count } min
unit-s = { $count } s
zone = { $city } time
in-zone = { $when } ({ $zone })
price-free = free
seats = { $count ->
        [one] { $count } seat
       *[other] { $count } seats
    }

## A booking's lines

service-with = { $service } with { $who }
line-when = 🗓 { $when } ({ $zone })
line-where = 📍 { $location }
line-online = 💻 Online · { $studio }
line-link = 🔗 { $link }
line-studio-time = 🕒 At the studio: { $when } ({ $zone })
line-client-time = 🌍 For the client: { $when } ({ $zone })
line-client = 👤 { $client }
line-guest = 👤 For { $guest }
line-comment = 💬 { $text }
line-answer = 📝 <i>{ $question }</i> { $answer }
line-reason = Reason: { $text }
line-pause = ⏸ free { $times }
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
reason-session_cancelled = This class won’t take place
reason-deal_cancelled = The deal is cancelled
reason-moved = Moved to another time
reason-superseded = No longer needed

## Command menus

menu-start = Book a time
menu-my = My bookings
menu-language = Language · Язык
menu-help = How this works
menu-forget = Erase my data
menu-today = The day’s visits
menu-new = Enter a walk-in or phone booking
menu-off = Time off and sick days
menu-requests = Requests waiting for an answer
menu-classes = Classes and their rosters
menu-waitlist = Who is on the waitlist
menu-clients = Find a client
menu-figures = The week and month in figures
menu-refunds = Refunds to settle
menu-export = Bookings as a spreadsheet
menu-units = The board of units
menu-deals = Deals
menu-calendar = Your calendar: bookings and busy time
menu-settings = Studio settings
bot-description = Book a visit in a few taps: pick a service and a free time, and leave your phone. I’ll bring you the answer and remind you, and you can move or cancel here.

## Help

help =
    Pick a service, pick a time and leave your phone number. We’ll write here with the answer, and remind you before the visit. You can also just write what you want, such as “friday after 6”.

    /start — book a time
    /my — see or change your bookings
    /language — English or Русский
help-for-staff = <b>For staff.</b>{ $cards ->
        [0] {""}
       *[other] {" "}Each request arrives as a card. Once an admin approves or rejects it there, the client is told.
    }
help-today = /today — the day’s visits, or another day’s: /today 20 jan
help-new = /new — enter a walk-in or a phone booking: /new friday 18:30
help-off = /off — block time: an hour, a sick day, a holiday
help-requests = /requests — what is waiting for an answer
help-classes = /classes — classes, and who is coming
help-waitlist = /waitlist — who is waiting for a time
help-clients = /clients — find a client by name or phone
help-figures = /figures — the week or the month in figures
help-refunds = /refunds — refunds to settle
help-export = /export — all bookings as a spreadsheet
help-units = /units — the board: what is available, reserved and sold
help-deals = /deals — deals, and starting a new one
help-calendar = /calendar — your own calendar: bookings in it, busy time from it
help-settings = /settings — services, hours, staff, links and the rest

## When nothing else fits

unknown-link = That link doesn’t work. Please ask whoever gave it to you for a new one.
stray = I’m a booking bot, and I don’t know which studio this is for.
is-it-the-answer = Something else came in between. Is that your answer to this question?
asked-a-colleague = Nothing is done yet, as I had asked a colleague of yours. Is that the answer?
it-is-the-answer = ↩️ It’s my answer to this question
answer-for-client = ↩️ It’s my answer: the client will see it
last-is-the-answer = ↩️ The last one is my answer to this question
is-it-the-reason = Nothing is done yet. Is this the reason? The client will see it.
end-with-reason = { $act ->
        [reject] Reject #{ $id } with this reason
        [series] Cancel #{ $id } and all that follow with this reason
       *[cancel] Cancel #{ $id } with this reason
    }
doubt-with-reason = Refuse the receipt for #{ $id } with this reason
move-to-typed = Move #{ $id } to this time
book-typed = Book this time
send-to-class = ✉️ Send it to the whole class
question-closed = That question is closed.
edit-not-taken = Your edit changed nothing: I go by that message as you first sent it.
reply-not-taken = Nothing was done: that message isn’t waiting for an answer, and no client sees replies to it. If it was a question, please open it again.
unknown-command = I don’t know that command. /help lists the ones I do.
stray-staff = That wasn’t sent to anyone. To write to a client, reply to their message or find them with /clients. /help lists what else I can do.
stray-not-desk = That wasn’t sent to anyone. Only an owner or an admin can write to a client, or attach a receipt or a contract. /help lists what else I can do.
stray-for-what = { $count ->
        [one] That hasn’t gone anywhere yet. What is it for?
       *[other] These { $count } messages haven’t gone anywhere yet. What are they for?
    }
old-button = That button is out of date.
sorry = Sorry, something went wrong on our side. Please try again, or send /start.
your-id = Your Telegram id is <code>{ $id }</code>.
group-id = This group’s id is <code>{ $id }</code>.

## For someone who writes or taps faster than the bot allows

too-fast-tap = That’s too fast for me. Please wait a few seconds and tap again.
too-fast-message = That’s too many messages at once, so I skipped the last ones. Please wait half a minute and send them again.
please-wait = ⏳ This is taking longer than usual. It isn’t lost: I’ll answer as soon as I can.
one-moment = One moment…
edits-paused = Telegram is slowing this group down, so the message will change in about { $seconds } s.
files-barred = This group doesn’t let me send files of this kind. Allow them in its permissions, or open the same screen in a private chat with me, from /today or /requests.
files-diverted = 📎 This group doesn’t let me send files of some kinds, so I’m sending one from { $whom } to the owners in private.
files-not-diverted = ⚠️ The file from { $whom } has reached nobody: no owner has opened a private chat with me. Allow photos and files in this group’s permissions. A receipt or a contract is then under Files on its card; anything else, ask the client to send again.
files-diverted-owner = 📎 { $studio }: the staff group doesn’t let me send files of this kind, so one from { $whom } comes to you. To get them there, allow photos and files in the group’s permissions, or make me an admin.

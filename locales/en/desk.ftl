### Clients, timelines, questions and figures.

help-desk = <b>For staff.</b>{ $cards ->
        [0] {""}
       *[other] {" "}Each request arrives as a card. Once an admin approves or rejects it there, the client is told.
    }
help-today = /today — the day’s visits, or another day’s: /today 20 jan
help-new = /new — enter a walk-in or a phone booking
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
help-calendar = /calendar — bookings in your own calendar
help-settings = /settings — services, hours, staff, links and the rest
only-in-private = Everyone in the group would see this, so it opens in a private chat with me.
open-in-private = Open in private

## Clients

menu-clients = Find a client
clients-whom = <b>Clients of { $studio }.</b> Type a name or a phone number, or any part of one.
clients-found = { $count ->
        [0] Nobody matches that. Try fewer letters, or the last digits of the phone.
       *[other] Clients found: { $count }. 💬 is on Telegram, and ☎️ was entered by staff.
    }
clients-many = Here are the { $count } newest who match. Type more of the name or phone to narrow it down.
client-mark = { $banned ->
        [1] ⛔
       *[other] { $telegram ->
            [1] 💬
           *[other] ☎️
        }
    }
client-nameless = No name
client-on-telegram = 💬 On Telegram
client-off-telegram = ☎️ Not on Telegram: the bot can’t remind them
client-note = 📝 { $text }
client-banned = ⛔ <b>Blocked.</b> They can’t book or write through the bot. Bookings already made still stand.
open-client = 👤 Client
find-another = 🔎 Find another
edit-note = 📝 Note
erase-note = Erase the note
type-note = Type a note about { $name }, in up to { $limit } characters. The client won’t see it.{ $has ->
        [0] {""}
       *[other] {" "}It replaces this one: <code>{ $old }</code>
    }
ban = ⛔ Block
unban = Unblock
write-to-client = 💬 Write
erase-client = 🗑 Erase data
sure-erase-client =
    <b>Erase this client’s data?</b>
    Their name, phone, comments, documents and your note will go. Past visits stay in the figures, without a name. The client gets no message, and this can’t be undone.
yes-erase-client = Yes, erase
client-erased = The client’s data is erased, and any upcoming bookings are cancelled.
erase-stays = I can’t erase exports, backups, or messages already sent, apart from booking cards. The same person may have another record: look for it by phone.
erase-stays-money = A booking with a refund or a sale to settle keeps their name, phone and documents until you have settled it.
erase-stays-ban = Their Telegram id stays, so that the block still holds.

## A booking's timeline. $type is the event's type with a dash for its dot, and $move is 1 for a move's new booking.

event-at = <i>{ $at }</i>
event-by-client = the client
event = { $type ->
        [hold-placed] { $origin ->
            [client] Picked { $start }
            [waitlist] Offered { $start } from the waitlist
           *[other] Offered { $start }
        }
        [hold-released] Hold released
        [hold-expired] Hold ran out
        [booking-created] { $origin ->
            [staff] Entered for { $start }
            [client] { $move ->
                [0] Request sent
               *[other] Asked to move
            }
           *[other] Offer accepted
        }
        [unit-picked] Unit picked
        [unit-reserved] Reserved
        [booking-imported] Imported from a file
        [booking-approved] Approved, payment asked for
        [booking-confirmed] Confirmed
        [booking-rejected] Rejected
        [booking-expired] Expired
        [booking-cancelled] Cancelled
        [booking-cancel_asked] Asked to cancel
        [booking-kept] Kept, not cancelled
        [booking-moved] Moved from { $start }
        [booking-coming] Said they’re coming
        [booking-completed] Completed
        [booking-no_show] Marked as a no-show
        [booking-displaced] Its time was closed
        [booking-reinstated] Its time was opened again
        [booking-contract_attached] Contract attached
        [booking-contract_returned] Signed contract returned
        [booking-receipt_attached] Receipt sent
        [booking-receipt_refused] Receipt not accepted
        [booking-paid] Payment received
        [booking-refund_settled] Refund settled
        [booking-extended] Extended
        [booking-unit_released] Put back on sale
        [booking-attached] Linked to Telegram
        [booking-hidden] Hidden
        [booking-unhidden] Shown again
       *[other] Changed ({ $code })
    }

## Hiding

hide = Hide as a mistake
unhide = Show it again
sure-hide = <b>Hide this booking?</b> It will be left out of the day, the client’s history and the figures. Its timeline is kept, and you can show it again from its card.
yes-hide = Yes, hide it
is-hidden = 🙈 Hidden from lists and figures.

## The client's link

attach-link = 🔗 Link for the client
attach-how = Forward the next message to the client of #{ $id }, or text them its link. It works once, within { $lasts }, and gives whoever opens it this booking and no other.
attach-invitation =
    Your booking at <b>{ $studio }</b>: { $about }.

    Open this link to get a reminder in Telegram, and to move or cancel if your plans change:
    { $url }
attach-needless = No link is needed: the booking is over, or already in the client’s Telegram.
attach-own = That link is for the client, and it still works. Please send it on to them.
attached = Welcome to <b>{ $studio }</b>! Your booking is now in this chat, and /my opens it at any time.

## Questions

pass-on-offer = I’m a booking bot, but I can pass your message to the people at { $studio }. Shall I?
pass-on = ✉️ Send it to them
pass-on-gone = I no longer have that message. If it hasn’t been sent yet, please type it again.
passed-on = ✉️ Sent. Their answer will come to this chat.
studio-writes =
    💬 <b>{ $studio }</b>
    { $text }
write-back = Reply
type-question = Type your message, and I’ll pass it to { $studio }.
question =
    💬 Message from { $whom }
    <blockquote>{ $text }</blockquote>
    <i>A reply to this message goes straight to the client.</i>
answer-client = Answer
type-answer = reply to this message with your text, and I’ll send it to the client:
answer-sent = ✉️ Sent to { $name }.
answer-not-taken = That was not sent. Please tap Answer yourself, or reply to the client’s own message.
answer-unreachable = 📵 Not sent: the bot can’t write to { $whom }.

## Figures

menu-figures = The week and month in figures
figures-bookings =
    Bookings: <b>{ $booked }</b>
    ✔️ Came: { $came } · 🚫 No-shows: { $no_shows } · 🟢 To come or unmarked: { $ahead }
figures-refilled = Refilled from the waitlist: { $count }
figures-cancelled = Cancellations: { $count }
figures-waiting = Requests still open: { $count }
figures-rejected = Requests rejected: { $count }
figures-expired = Requests that expired: { $count }
figures-takings = Takings at agreed prices: <b>{ $amount }</b>
figures-expected = Still expected: { $amount }
figures-loads = <b>Working time booked</b>
figures-count = { $count ->
        [one] { $count } booking
       *[other] { $count } bookings
    }
figures-earlier = ‹ Earlier
figures-later = Later ›
figures-week = By week
figures-month = By month

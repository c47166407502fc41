### A client's way to a booking, and their own bookings. The word for a final yes appears only once a booking has had one.

## Arriving

use-link = To book, open the studio’s own link or scan its QR code.
by-staff-only = Visits here are booked by our staff. Write what you would like, and I’ll pass it on.
pick-language = Which language would you like?
book = Book a time
my-bookings = My bookings
from = from { $least }
any-place = Any that is free
pick-place = Which one?
also-free = Also free:
price-that-day = At these times: { $price }
last-time = Last time: { $what }.
book-again = 🔁 Book again

## Picking a time

pick-service = What would you like to book?
pick-service-with = What would you like to book with { $who }?
pick-time = Pick a time:
pick-day = Pick a day:
pick-specialist = Who would you like to see?
pick-specialist-staff = With whom?
day-in-zone = { $day }, { $zone }
any-specialist = Any specialist
calendar = 📅 Calendar
nothing-on-day = Nothing is free on { $day }. Here is the nearest day with free times.
nothing-free = Sorry, nothing is free up to { $day }.
nothing-else-on-day = There is no other time on { $day }. Here is the nearest day with free times.
nothing-else-free = Sorry, there is no other time up to { $day }.
add-service = + Add a service
pick-addition = What would you like to add to this visit?

## Picking a time, for staff

enter-now = ⚡ Now
enter-typed = ✏️ Type a time
moving-staff = Another time for { $name }, instead of { $when }

## Seats in a class

seats-left = { $time } · { seats }
session-waitlist = { $time } · 🔔 Waitlist
session-full = { $time } · full
seat-more = + Add a seat
seat-fewer = − Drop a seat
another-seat = Book another seat

## A held time

held-until = ⏳ We’re holding { $unit ->
        [0] this time
       *[other] it
    } for you until { $time }.
held-confirm = ⏳ We’re holding { $unit ->
        [0] this time
       *[other] it
    } for you until { $time }. { $approval ->
        [manual] Tap Confirm to send your request.
       *[other] Tap Confirm to finish.
    }
confirm = Confirm
not-sent-yet = ⏳ { $unit ->
        [0] Your time is still held
       *[other] We’re still holding it for you
    }, but there’s one step left: { $what }.
add-comment = 💬 Comment
for-other = For someone else
for-me = For myself
change-name = Change name
change-phone = Change phone
share-phone = 📱 Share my phone number
ask-contact = Last step: tap the button below to share your phone number, or type it, like { $example }.
ask-comment = Anything we should know beforehand? Type it here.
ask-guest = Who is coming? Type their name and, if you like, their phone: Kim Lee { $example }
ask-name = What name should we use? Type it here.
ask-phone = Type your phone number, like { $example }.
whose-phone = One more tap to finish: is “{ $name }” a name?
phone-of-nobody = No, just take my number
phone-of-me = I’m { $name }
phone-of-guest = I’m booking for { $name }
phone-saved = Thank you, we have your number.
request-sent = Thank you, your request has been sent.
request-done = Thank you, that’s done.
have-request = We already have your request, thank you. Send /my to check on it.
no-time-held = Thank you. No time is held for you just now, so please pick one.
terms-changed = <b>The details changed while you were choosing.</b> Please check them first.
same-time = ⚠️ <b>You’re already booked at this time:</b> { $other }.
hold-lapsed = ⌛ We’re no longer holding { $when } for you.
hold-over = This is no longer held for you.
hold-not-sent = This wasn’t booked.
move-not-sent = Your booking wasn’t moved to this time.
offer-not-accepted = This offer wasn’t accepted.
offer-not-needed = This offer no longer applies.
answer-questions = 📝 { $count ->
        [one] Answer a question
       *[other] Answer { $count } questions
    }
ask-question =
    <b>{ $question }</b>

    Question { $place } of { $count }. Type your answer here.
skip = Skip

## A booking, by its status

client-pending = 🟡 <b>Request received</b>
client-confirmed = 🟢 <b>Your booking is confirmed</b>
client-completed = ✔️ <b>Thank you for coming</b>
client-no_show = <b>We missed you at this visit</b>
client-rejected = 🔴 <b>Sorry, we can’t take this request</b>
client-cancelled = 🔴 <b>Your booking is cancelled</b>
client-expired = ⌛ <b>Sorry, we didn’t answer in time</b>, so this request has expired.
client-offer-not-taken = ⌛ <b>This request has ended</b>, as the other time that the studio suggested wasn’t accepted.
client-displaced-ended = ⌛ <b>We’re sorry that we couldn’t keep this time.</b> As no other was agreed, it is now closed. You are welcome to book again.
answer-follows = The studio will answer here by { $deadline }.
answer-is-yours = The studio has suggested another time. Please answer that by { $deadline }.
reminder = ⏰ <b>A reminder of your visit</b>
another-time = Pick another time
coming = I’m coming
running-late = Running late
see-you = 👍 Thanks for letting us know. See you!
told-late = 🏃 We’ve told the studio that you’re running late. If you like, write here how late.

## Moving, and a time that staff propose

move = Move
moving = Moving your visit from { $when }
moving-to = <b>Move your visit from { $old } to this time?</b>
price-changes = 💳 At this time it costs <b>{ $after }</b>, in place of { $before }.
move-pending = 🟡 <b>We’ve asked the studio to move your visit</b>
move-old-stays = Meanwhile, { $old } stays yours.
move-confirmed = 🟢 <b>Your visit is moved and confirmed.</b> This replaces your earlier booking for { $old }.
move-same-time = 🟢 <b>Your visit is confirmed, at the same time as before.</b> Here is how it stands now.
move-made = 🔄 <b>Your visit is moved.</b> This replaces your earlier booking for { $old }.
move-made-same-time = 🔄 <b>Your visit has changed, and its time is the same as before.</b>
move-left-to-pay = 💳 All that’s left is to pay.
move-failed = { $status ->
        [rejected] 🔴 <b>Sorry, we can’t move your visit to this time</b>
        [expired] ⌛ <b>Sorry, we didn’t answer in time</b> about moving your visit to this time
       *[other] <b>The request to move your visit to this time no longer stands</b>
    }
move-nothing-changed = Your booking for { $old } is unchanged.
move-still-off = ⚠️ <b>We can’t keep your booking for { $old }</b>, so please don’t come then. Please pick another time.
move-waits = 🔄 You have asked to move it to { $when }. The studio has yet to answer.
offer-waits = ⏳ We’re holding { $when } for you instead.
see-offer = See the offer
move-ends-too = 🔄 You have asked to move it to { $when }. If you cancel, you won’t have that time either.
client-moved-away = <b>This visit has moved to { $when }</b>
client-moved-since = This visit has moved since that message, so that button did nothing. Here is your booking as it stands.
sure-withdraw-move = <b>Withdraw the request to move?</b> Your old time stays.
sure-withdraw-forced = <b>Withdraw the request to move?</b> We still can’t keep your old time.
offer-proposal = 🔄 <b>The studio suggests another time</b>, instead of { $old }.
offer-accepted = Thank you, we have your answer.
proposal-declined = Thank you, we’ve told the studio that the other time doesn’t suit you.

## To a client whose time is closed

offer-rescue = 😔 <b>We’re sorry: we can’t keep your booking for { $old } as it was.</b> Would this suit you instead?
offer-for-request = 😔 <b>We’re sorry: we can’t take your request for { $old } as it was.</b> Would this suit you instead? It would still need the studio’s approval.
client-displaced = 😔 <b>We’re sorry: we can’t keep this booking.</b> Please pick another time, or cancel it.
move-needed = 😔 <b>We’re sorry: we can’t keep your booking for { $old }.</b> Your request to move it to this time still stands.
reinstated = <b>Good news: your booking stands after all</b>

## Cancelling

sure-cancel = <b>Cancel this booking?</b>
sure-late = <b>Your visit is less than { $lead } away</b>, so cancelling is up to the studio. Shall we ask them?
yes-cancel = Yes, cancel
yes-ask = Yes, ask them
cancel-asked = We’ve asked the studio to cancel it. The booking stands until they answer here.
kept = <b>The studio can’t cancel this close to the start</b>, so your booking stands.

## My bookings and details

my-list = Your upcoming bookings:
my-none = You have no upcoming bookings.
my-details = My details
no-phone = not given yet
profile =
    <b>Your details at { $studio }</b>
    Name: { $name }
    Phone: { $phone }

### One record for each client, and bringing clients back.

## Proving a phone

prove-phone = Have you booked with us by phone or in person? Share your number, and those visits will be here too, with reminders.
phone-proven = Thank you, your number is confirmed.
phone-brought = By this number we found { $what ->
        [passes] your pass
        [visits] what you have booked with us
       *[both] your pass and what you have booked with us
    }. You can always see it with /my.
client-entered = 🟢 <b>The studio has booked you in, and it is confirmed</b>
not-yours = Sorry: { $service } on { $when } was put under your name by mistake. It isn’t your booking, and nothing else has changed.

## Booking for a client

book-for = 📅 Book
booking-for = 👤 For <b>{ $name }</b>
entered-told = 💬 On Telegram: they get the booking and its reminders.
entered-matching = <b>Is it one of these?</b> Tap to give it to them. If not, it stays as it is.
client-unproven-mark = typed
client-unproven = They typed this number, and haven’t shared it as their own.
client-known-as = Also known as { $names }
client-guests = Has booked for: { $names }
client-same-phone = Same phone as: { $names }
client-opted-out = 🔕 Wants no invitations or news
refusal-needs_both = This booking belongs to a client on Telegram. To give it to someone else, send both their name and their phone.
refusal-their_own = This is a client’s own booking or series, or has been moved for them, so it can’t go to someone else. Cancel it, and enter a new one.
refusal-has_seat = { $name } already has a seat in this class.

## Merging

merge = 🔗 Merge
merge-with-whom = Which other record is the same person? Type a part of its name or phone.
merge-same-phone = These have the same phone. Which is the same person? For any other record, type a part of its name or phone.
merge-found = Which of these is the same person? You can also type again.
merge-none-found = Nobody else matches that. Try fewer letters, or the last digits of the phone.
sure-merge = <b>Make these one client?</b> This can’t be undone. People who only share a phone should stay apart.
merge-bookings = bookings: { $count }
merge-result = One client, { $whom }, with { $count ->
        [one] { $count } booking
       *[other] { $count } bookings
    }.
merge-opens = 💬 Their Telegram will show the visits of { $name }, and remind of them.
yes-merge = Yes, merge
merged = ✅ Merged.
same-phone = 👥 { $whom } has confirmed a phone that you also have under: { $names }. If that is the same person, merge them. If it is family, there is nothing to do.
refusal-two_accounts = These are two Telegram accounts, so they stay two clients.
refusal-two_deals = Both records have an open deal. Close one of them first.

## A specialist's own day

own-new = 🆕 <b>A new visit for you</b>
own-starting = ▶️ <b>Starts at { $time }</b>
own-renamed = 👤 <b>Now we know whom this visit is for</b>
own-moved = 🔄 <b>A visit has moved here</b>, from { $old }
own-cancelled = 🔴 <b>A visit of yours is cancelled</b>
own-handed-on = 🔄 <b>This visit of yours has moved to a colleague</b>
own-rezoned = 🕒 <b>The studio has changed its time zone: { $zone }.</b> Visits of yours that this affects: { $count }. Please check their times in /today. The first is below.
own-morning = ☀️ <b>{ $day }</b> at { $studio }. Your visits: { $count }.
own-last-visit = Last visit: { $day }, { $service }
own-booked-by = Booked by { $name }{ $noted ->
        [0] {""}
       *[other] , whose record says: { $text }
    }
own-whole-day = The whole day
add-note = 📝 Add a note
type-visit-note = type a note about { $name }. It is added to their record, and they won’t see it.
note-added = ✅ The note is added.
refusal-note_full = This client’s note is full, so that wasn’t added. An admin can shorten it on their card.
refusal-erased = This client’s data has been erased, so that can’t be done.

## Inviting a client back

recall = 👋 <b>{ $studio }</b> here. Your last visit was on { $day }: { $what }. Would you like to come again?
recall-nearest = The nearest free times ({ $zone }):
recall-other-times = 📅 Other times
opt-out = 🔕 No more messages like this
opt-in = 🔔 Get invitations and news again
opted-out = 🔕 { $studio } will send you no more invitations or news. You’ll still hear about your own bookings.
opted-in = 🔔 You’ll get invitations and news from { $studio } again.

## Writing to many clients

mail = 📣 Write to clients
mail-whom = To whom? These are your clients on Telegram, without those who have opted out or are blocked.
mail-readers = { $months ->
        [0] All clients
        [1] No visit for a month
       *[other] No visit for { $months } months
    }: { $count }
mail-type = Type your message. You’ll see it before it is sent.
mail-nobody = There is nobody to write to.
mail-sure = <b>Not sent yet.</b> It will have buttons to book and to opt out, and waits for the end of quiet hours. To change it, type it again.
mail-send = Send to { $count }
mail-queued = 📣 On its way. Clients who will get it: { $count }.
refusal-still_sending = Your last message to clients is still going out. Please wait until it has.

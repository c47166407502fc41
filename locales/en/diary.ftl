### Entering bookings, marking visits, and time off.

## Entering

menu-new = Enter a walk-in or phone booking
new-service = <b>New booking.</b> Which service?
nothing-to-enter = { $units ->
        [0] No service is yours yet. The owner can tick you under “Who does it” in the settings.
       *[other] There is no service here to pick a time for. To reserve a unit, send /units.
    }
enter-now = ⚡ Now
enter-typed = ✏️ Type a time
type-time = reply with the time on { $day }, like 14:20, or with another day and time, like “tomorrow 9:15”.
walk-in = Walk-in
entered = ✅ <b>Booked</b> · #{ $id }
name-client = ✏️ Name and phone
type-client = reply with the name and phone for #{ $id }, or just one of them: Kim Lee { $example }
new-another = + Another booking
more = More…
refusal-bad_time = “{ $text }” isn’t a time. Write it like 14:20, or “12 jan 14:20”.

## Marking

came = Came
no-show = No-show
refusal-not_begun = The visit hasn’t begun yet.
refusal-banned = Online booking isn’t available to you here. Please contact the studio directly.
refusal-too_often = That’s a lot in a short time. Please wait a little, and try again.

## Time off

menu-off = Time off and sick days
time-off = { $count ->
        [0] <b>Time off.</b> No time is blocked.
       *[other] <b>Time off.</b> To open blocked time again, tap it.
    }
block-time = + Block time
unblock = ✕ { $what }
block-whose = Whose time?
whole-studio = The whole studio
block-when = <b>{ $who }.</b> Block which time?
block-hour = The next hour
block-today = The rest of today
block-tomorrow = Tomorrow
block-type = ✏️ Type it
type-time-off = reply with the time to block: “14-16” for today, “tomorrow 10-12”, “20 jan” or “20-27 jan”.
refusal-one_stretch = Please give one unbroken stretch of time. You can block another right after.
refusal-in_the_past = { $when } is already over. For another day, add its date.
block-preview =
    <b>Block: { $what }</b>
    { $count ->
        [0] Nothing is in the way.
       *[other] In the way: { $count }
    }
in-the-way = { $mark } { $about }{ $kind ->
        [hold] {" "}(still choosing)
        [offer] {" "}(an open offer)
       *[booking] {""}
    }
rescue-explained = Each client can be offered the same time with a colleague, or else the nearest free one, held for them.
block = Block it
block-and-rescue = Block it, and offer other times
block-only = Block it, and tell nobody
blocked = The time is blocked.
unblocked = The time is open again.
see-stranded = ⚠️ Bookings in closed time: { $count }
left-stranded = { $count ->
        [0] No booking is left in closed time.
       *[other] ⚠️ <b>Bookings that now fall in closed time: { $count }.</b> They all still stand.
    }
rescue = Offer them other times
tally =
    <b>Finding other times</b>
    ✅ Moved: { $moved } · 🔴 Cancelled: { $cancelled }
    ⏳ Silent: { $silent } · 📞 To phone: { $to_phone }
tally-line = { $outcome ->
        [moved] ✅ { $who }, { $old } → { $new }
        [cancelled] 🔴 { $who }, { $old }
        [to_phone] 📞 { $who }, { $old }
       *[silent] ⏳ { $who }, { $old }
    }
card-displaced = ⚠️ This time is closed, so the booking has to move

## To a client whose time is closed

offer-rescue = 😔 <b>We’re sorry: we can’t keep your booking for { $old } as it was.</b> Would this suit you instead?
client-displaced = 😔 <b>We’re sorry: we can’t keep this booking.</b> Please pick another time, or cancel it.
reinstated = <b>Good news: your booking stands after all</b>

## In the catalog

refusal-bad_rota = “{ $text }” isn’t a rota. Give the days on, the days off and a first working day, like 2/2 from 2027-01-04.
refusal-bad_link = “{ $text }” isn’t a link. It has to begin with https://.

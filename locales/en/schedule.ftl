### The studio's days: lists, pictures, classes, time off and figures.

## The day's list and the digest

digest = ☀️ Here’s the day ahead.
day-title = <b>{ $day }</b>{ $today ->
        [0] {""}
       *[other] , today
    }
day-visits = { $count ->
        [0] No visits
        [one] { $count } visit
       *[other] { $count } visits
    }
day-to-phone-count = { $count } to phone
day-to-phone = 📞 To phone: the bot can’t remind them
day-waiting = { $count ->
        [one] { $count } request is waiting for an answer
       *[other] { $count } requests are waiting for an answer
    }
day-requests = Requests: { $count }
day-today = Today
day-new = + New booking
day-time-off = Time off
mark-displaced = ⚠️

## Pictures

draw-day = 🖼 Day
draw-week = 🖼 Week
picture-empty = Nobody works then, and nothing is booked.
picture-closed = closed
picture-off = time off
picture-displaced = to move
picture-pending = waiting
picture-confirmed = confirmed
picture-completed = came
picture-no_show = no-show
picture-seats = { $taken } of { $seats }
picture-part = { $shown } of { $total } diaries

## Classes

sessions = { $count ->
        [0] No classes are coming up.
       *[other] <b>Upcoming classes</b>
    }
open-roster = Roster
roster =
    <b>{ $service }</b> · { $when }
    Seats taken: { $taken } of { $seats }
cancel-session = Cancel the class
sure-cancel-session = <b>Cancel { $service }, { $when }?</b> Everyone on Telegram will be told, and I’ll list anyone whom you have to phone.
session-booked = Bookings in it: { $count }.
session-cancelled = { $service }, { $when }, is cancelled. Bookings cancelled: { $count }.

## Time off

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
type-time-off = reply with the time to block: “14-16” for today, “tomorrow 10-12”, “20-27 jan”, or “every tuesday 14-16 team meeting”.
weekly-off = Weekly: { $hours }{ $labelled ->
        [0] {""}
       *[other] {" "}“{ $label }”
    }
refusal-bad_weekly_off = I couldn’t read “{ $text }” as time off for every week. Type the days, the hours and, if you like, a label: every tuesday 14-16 “team meeting”. It can’t skip weeks, and it lasts until you remove it.
block-preview =
    <b>Block: { $what }</b>
    { $count ->
        [0] Nothing is in the way.
       *[other] In the way: { $count }
    }
in-the-way = { $mark } { $about }{ $kind ->
        [hold] {" "}(still choosing)
        [offer] {" "}(an open offer)
        [move] {" "}(asks to move here; that will be turned down)
       *[booking] {""}
    }
rescue-explained = Each client can be offered { $instead ->
        [specialist] the same time with a colleague, or else the nearest free one
        [room] the same time in another place, or else the nearest free one
       *[time] the nearest free time
    }, held for them.
rescue-classes = A class goes first to another of its teachers, if one is free.
block = Block it
block-and-rescue = Block it, and offer other times
block-only = Block it, and tell nobody
blocked = The time is blocked.
unblocked = The time is open again.
see-stranded = ⚠️ Bookings in closed time: { $count }
see-unsettled = ⏳ Still without another time: { $count }
see-unsettled-of = ⏳ Not settled: { $when } · { $name }{ $more ->
        [0] {""}
       *[other] {" "}+{ $more }
    }
left-stranded = { $count ->
        [0] No booking is left in closed time.
       *[other] ⚠️ <b>Bookings with no room, no break or in closed time: { $count }.</b> They all still stand.
    }
rescue = Offer them other times
rescue-asked-already = These clients have already been asked to take another time.
turn-down = Turn them down
tally =
    <b>Finding other times</b>
    ✅ Moved: { $moved } · 🔴 Cancelled: { $cancelled }
    ⏳ Not settled: { $silent } · 📞 To phone: { $to_phone }{ $came ->
        [0] {""}
       *[other] {" "}· ✔️ Came anyway: { $came }
    }
tally-empty = <b>Finding other times:</b> nobody needs one now.
tally-line = { $outcome ->
        [moved] ✅ { $who }, { $old } → { $new }
        [came] ✔️ { $who }, { $old }
        [cancelled] 🔴 { $who }, { $old }
        [to_phone] 📞 { $who }, { $old }
       *[silent] ⏳ { $who }, { $old }
    }

## Figures

figures-bookings =
    Bookings: <b>{ $booked }</b>
    ✔️ Came: { $came } · 🚫 No-shows: { $no_shows } · 🟢 To come or unmarked: { $ahead }
figures-refilled = Refilled from the waitlist: { $count }
figures-cancelled = Cancellations: { $count }
figures-waiting = Requests still open: { $count }
figures-rejected = Requests rejected: { $count }
figures-expired = Requests that expired: { $count }
figures-takings = Takings: <b>{ $amount }</b>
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

## Running a class

class-teacher = With { $names }
class-off = ⚠️ Its time is closed, or no longer on the timetable.
class-off-untold = Bookings whose clients haven’t been told still stand, until staff offer them other times in /off or cancel the class.
class-cancelled = 🔴 This class is cancelled.
class-off-mark = ⚠️ Closed
class-person = { $status ->
        [completed] ✔️
        [no_show] 🚫
       *[other] ☐
    } { $name }
class-all-came = ✔️ Everyone came
class-add = + Add someone
class-type-client = reply with the name and phone of whoever joins { $service } on { $when }, or just one of them: Kim Lee { $example }
class-write = 💬 Write to everyone
class-type-message = reply with your message, and I’ll send it to everyone in { $service } on { $when }.
class-written = ✉️ On its way to the class. People on Telegram: { $count }.
class-to-phone = 📞 Not on Telegram, so please tell them yourself:
class-news = <i>To everyone in: { $about }</i>
    { $text }
class-hand-over = Another teacher
class-whom = Who takes <b>{ $service }</b> on { $when }? It changes this session alone, and its clients are told. Free then:
class-nobody-free = Nobody else is free for <b>{ $service }</b> on { $when }.
refusal-teacher_busy = They aren’t free then any more. Please pick someone else.
stand-in-news = 🔄 <b>{ $teacher }</b> takes { $service } on { $when }{ $more ->
        [0] .
        [one] , and one later session. See /classes.
       *[other] , and { $more } later sessions. See /classes.
    }
stand-in-told = Clients on Telegram are told{ $how ->
       *[now] .
        [later] { " " }a week before it.
        [each] { " " }a week before each.
        [mixed] { " " }a week before each, or now if it is sooner.
    }
own-class-cancelled = 🔴 <b>Your class is cancelled:</b> { $service }, { $when }.
own-class = 🕒 <b>Your class has a new timetable: { $service }</b>
own-class-moved = • { $old } → { $new }
own-class-gone = • No longer: { $when }
own-class-added = • New: { $when }
own-class-later = If you teach it in later weeks, the same goes for those. See /classes.
new-teacher = 🔄 <b>Another teacher takes your class.</b> Its time and your seat stay the same.

## The week's timetable, for visitors

timetable = 🗓 Timetable
timetable-heading = <b>Classes</b>, { $first } – { $last } ({ $zone })
timetable-seats = { $count ->
        [0] full
       *[other] { seats }
    }
timetable-empty = No class can be booked on these days.

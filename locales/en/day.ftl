### The day's list, the digest and the pictures.

menu-today = The day’s visits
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
picture-pending = waiting
picture-confirmed = confirmed
picture-completed = came
picture-no_show = no-show
picture-seats = { $taken } of { $seats }
picture-part = { $shown } of { $total } diaries

### Standing bookings: visits that repeat.

## Making one

repeat = 🔁 Repeat
series-how-many = The top buttons set how many weeks apart the visits are. Then tap how many there are in all, counting this one, or reply with any number up to { $most }.
series-how-many-more = The top buttons set how many weeks apart the visits are. Then tap how many to add after the last one, or reply with any number up to { $most }.
series-visits = { $count ->
        [one] { $count } visit
       *[other] { $count } visits
    }
series-more = { $count } more
series-weeks = { $weeks } wk
series-every = { $weeks ->
        [1] every week
       *[other] every { $weeks } weeks
    }
series-each = { $price } each
series-prices-differ = 💳 <b>These visits differ in price.</b>
series-price-was = { $price }, in place of { $before }
series-trouble = ✕ { $day }: { $why ->
        [taken] taken
        [own] already booked then
       *[closed] closed
    }
series-stays = stays at { $when }
series-stays-closed = stays at { $when }, which is closed and needs another time
series-replaced = ✓ { $day } → { $when }
series-troubles-new = Dates with ✕ are skipped. To pick a near time instead, tap the date below.
series-troubles-move = Visits with ✕ stay where they are. To pick a near time instead, tap the date below.
series-goes-to-staff = { $count ->
        [1] The studio will answer here.
       *[other] The studio answers for all of them at once.
    }
series-at-once = { $count ->
        [1] It is confirmed at once.
       *[other] They are confirmed at once.
    }
series-nothing = None of these dates works as it is.
series-yes-new = { $staff ->
        [1] Book
       *[0] Ask for
    } { $count ->
        [one] { $count } more visit
       *[other] { $count } more visits
    }
series-yes-move = { $staff ->
        [1] Move
       *[0] Ask to move
    } { series-visits }
series-instead = Which time instead of { $when }?
series-nothing-near = Nothing is free within three days of { $when }.
series-skip = Skip this date
series-leave = Leave it as it is
series-booked = ✅ <b>Booked for { $name }:</b> { series-visits }.{ $count ->
        [1] {""}
       *[other] {" "}They are all on one card.
    }
refusal-no_repeat = This booking can’t be repeated from here. Please book each time by itself.
refusal-one_series = You already have a request here to book or move repeating visits. Please wait for the studio’s answer first.
refusal-dates_taken = Nothing was booked, as these dates are taken or closed: { $dates }. To leave them out, add --skip-taken.

## On cards and in news

series-along = { $count ->
        [one] 🔁 <b>And the same for { $count } more visit:</b>
       *[other] 🔁 <b>And the same for { $count } more visits:</b>
    }
series-along-unmoved = { $count ->
        [one] 🔁 <b>{ $count } more visit wasn’t moved either.</b> This new date is not booked:
       *[other] 🔁 <b>{ $count } more visits weren’t moved either.</b> These new dates are not booked:
    }
series-with-other = { $kind ->
        [room] <b>{ $who }</b>: { $dates }
       *[other] With <b>{ $who }</b>: { $dates }
    }
series-other-price = 💳 <b>At another price, { $price } a visit:</b> { $dates }
series-place = 🔁 Visit { $place } of { $total }
series-follows = It is part of request #{ $id }.
series-undecided = Waits for the answer to the whole request
series-rest-waits = 🟡 <b>The rest of your request is still waiting for an answer</b>
series-open-request = Open the request
series-no-deposit = No deposit is asked for the visits of a series.
refusal-part_of_request = This visit is part of a request for several, which is answered as a whole. Open its first visit.

## One, or all that follow

series-which-cancel = <b>Only this one, or all that follow?</b> Still to come after it: { series-visits }.
series-which-late = <b>Only this one, or all that follow?</b> Still to come after it: { series-visits }. Those that are far enough off are cancelled at once.
series-which-move = <b>Move only this one, or all that follow as well?</b> Still to come after it: { series-visits }.
series-moving = { $name }: { $old } → { $new }
series-only-this = Only this one
series-rest = This and all that follow (+{ $count })
series-rest-too = <b>All the visits that follow are cancelled too.</b>
series-later-too = 🔁 The same goes for the later visits of your series.
series-displaced-later = 🔁 We can’t keep { $count ->
        [one] { $count } later visit
       *[other] { $count } later visits
    } of your series either: { $dates }
series-displaced-too =
    { series-displaced-later }
    This offer is for one visit only. To move them all at once, pick another time.

## Before the last visit

series-ends = 🔁 <b>Your next visit is the last of your series.</b> Would you like to go on?
series-ends-staff = 🔁 <b>This is the last visit of a series.</b>
series-go-on = 🔁 Repeat: add more visits

### The waitlist. An offer is not a booking, and never reads like one.

## Joining and leaving

waitlist-day = 🔔 Waitlist for { $day }
waitlist-any-day = 🔔 Waitlist for any day
pick-day-or-wait = Pick a day. Those marked × are full, but you can join the waitlist.
on-waitlist =
    🔔 <b>You’re on the waitlist</b>
    { $wish }

    If a time comes free, we’ll offer it here, first come, first served.
wish-any-day = any day
wish-dropped = A service no longer offered
part-any = any time
part-morning = before noon
part-afternoon = noon to five
part-evening = after five
my-entry = 🔔 { $wish }
leave-waitlist = Stop waiting
left-waitlist = You’re off the waitlist.
wait-paused = ⚠️ You have as many bookings as the studio takes, so no offer can come until one of them is over or cancelled.
wait-ended = 🔔 <b>Sorry, the { $service } time that you were waiting for is no longer on offer</b>, so your place on the waitlist has ended.
wait-moved = 🕒 <b>The class that you are waiting for, { $service }, has a new time:</b> { $when } ({ $zone }). You keep your place on the waitlist.
ask-contact-to-wait = So that you can take a time in one tap, share your phone number with the button below, or type it, like { $example }.
phone-saved-to-wait = Thank you. We’ll write here if a time comes free.

## An offer, to the visitor

offer-waitlist = 🔔 <b>A time has come free. Would you like it?</b>
offer-until = { $origin ->
        [waitlist] Please answer by { $deadline }. After that, we’ll offer it to someone else.
       *[other] We can hold it until { $deadline }.
    }
accept = Accept
decline = Decline
offer-declined = No problem, we’ve let { $when } go.
offer-over = This offer is no longer open.
offer-lapsed = ⌛ The offer of { $when } has ended.
still-waiting = You keep your place on the waitlist.
still-waiting-for-others = You keep your place on the waitlist for other times.
no-longer-waiting = You’re no longer on the waitlist, but you can join it again.

## To staff

queue = { $count ->
        [0] Nobody is on the waitlist.
       *[other] <b>On the waitlist: { $count }</b>
    }
queue-entry = { $place }. <b>{ $name }</b> · { $wish } · since { $since }
someone-fits = 🔔 <b>A free time suits someone who is waiting.</b> Choose who gets the offer.
make-offer = Offer { $name } { $when }
offer-made = Offered { $when } to { $name }.
offer-history = Past offers
offers = { $count ->
        [0] No offers have been made yet.
       *[other] <b>Offers made: { $count }</b>
    }
offer-outcome = Offered { $made }: { $outcome ->
        [accepted] accepted
        [declined] declined
        [withdrawn] withdrawn
        [open] waiting for an answer
       *[unanswered] no answer
    }
card-from-waitlist = 🔔 From the waitlist

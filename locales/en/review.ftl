### What staff read and do on a booking's card.

## The card

card-pending = New request
card-confirmed = Confirmed
card-completed = Completed
card-no_show = No-show
card-rejected = Rejected
card-cancelled = Cancelled
card-expired = Expired
card-first-visit = No visits yet
card-history = { $visits ->
        [one] { $visits } visit
       *[other] { $visits } visits
    }, { $no_shows ->
        [0] no no-shows
        [one] { $no_shows } no-show
       *[other] { $no_shows } no-shows
    }
card-booked-by = Booked for them by { $client }
card-unreachable = 📵 The bot can’t write to this client. Please phone them.
card-not-told = 📞 Not on Telegram, so please tell them of this change yourself.
card-cancel-asked = ❗ <b>The client asks to cancel</b>
card-coming = 👍 The client says they’re coming
card-late = 🏃 The client is running late
card-displaced = ⚠️ This time is closed, so the booking has to move
card-closed = ⚠️ This time is closed
card-was-closed = ⚠️ The studio had closed this time
card-cramped = ⚠️ Another booking has the room or the break that this one needs
no-longer-here = The studio’s bookings are no longer shown in this chat.
card-reply-stays = The client doesn’t see replies to a card.

## The card's buttons

approve = Approve
approve-anyway = Approve it anyway
reject = Reject
cancel-as-asked = Cancel it
keep = Keep it
came = Came
no-show = No-show
more = More…

## How a booking stands. $known is 0 when no person made it so. These also appear in toasts.

outcome-pending = Answer by { $deadline }
outcome-clients-turn = The client has until { $deadline } to answer
outcome-not-moved = No other time was agreed
outcome-left-displaced = Cancelled, as its time was closed and no other was agreed
outcome-confirmed = { $known ->
        [0] Approved automatically
       *[other] Approved by { $who }
    }
outcome-entered = { $known ->
        [0] Entered by staff
       *[other] Entered by { $who }
    }
outcome-completed = { $known ->
        [0] Completed automatically
       *[other] Marked as attended by { $who }
    }
outcome-no_show = Marked as a no-show by { $who }
outcome-rejected = { $known ->
        [0] Rejected, as its time was closed
       *[other] Rejected by { $who }
    }
outcome-cancelled = { $known ->
        [0] Cancelled
       *[other] Cancelled by { $who }
    }
outcome-withdrawn = Cancelled by the client
outcome-expired = { $phase ->
        [confirmed] The booking’s term ran out
        [contract] The contract wasn’t sent in time
        [awaiting_payment] No receipt came in time
       *[other] Nobody answered in time
    }
outcome-moved = Moved to { $when }
outcome-same-time = Replaced by another booking at the same time
too-late = Nothing changed, as this was already settled. { $outcome }.
not-approved-closed = <b>Not approved: this time is closed or has passed.</b> Approve it only if you will see the client all the same.
not-approved-displaced = <b>Not approved: this time is closed, and the client has been asked to move.</b> Wait for their answer, offer another time, or open the time again with /off from the menu.
not-approved-cramped = <b>Not approved: another booking has the room or the break that this one needs.</b> One of them has to move first.

## Reasons

why-reject = <b>Why reject it?</b> The client will see the reason.
why-cancel = <b>Why cancel it?</b> The client will see the reason.
type-reason = reply to this message with the reason for #{ $id }, in up to { $limit } characters. The client will see it.
reason-taken = #{ $id } is { $status ->
        [rejected] rejected
       *[other] cancelled
    }, with your reason.
cancel-anyway = <b>Not cancelled: this booking has changed since I asked.</b> { $outcome }. Cancel it all the same?

## Moves

offer-another-time = Offer another time
toast-offered = Offered { $when }. The client will accept or decline.
toast-moved = Moved to { $when }.
other-specialist = 👤 { $name }’s new time, { $when }, is with <b>{ $after }</b> instead of { $before }.
price-stays = The price stays as agreed: { $price }.
card-move = Request to move
card-moved = ↪️ Moved
card-instead-of = Instead of { $old } (#{ $id })
card-same-time = Instead of #{ $id }, at the same time
card-open-move = { $origin ->
        [client] 🔄 The client asks to move it to { $when }{ $changed }
       *[other] 🔄 Offered { $when }{ $changed } instead; waiting for the client
    }

## Messages that ring, in reply to a card

aside-nudge = ⏰ <b>Still waiting for an answer.</b> It expires { $deadline }.
aside-cancelled = 🔴 <b>The client has cancelled.</b>
aside-late = 🏃 <b>The client is running late.</b>
aside-cancel-asked = ❗ <b>The client asks to cancel at short notice.</b> Please answer on the card.
aside-phone = 📵 <b>Please phone this client:</b> the bot can’t write to them. Their booking { $status ->
        [pending] is waiting for your answer
        [awaiting_payment] is waiting for payment
        [confirmed] is confirmed
        [rejected] was rejected
        [expired] has expired
       *[other] was cancelled
    }.
aside-still-displaced = ⚠️ <b>This booking has no other time.</b> Its own is closed, and the request to move it has ended. The client is asked to pick again, or you can move it from its card.
to-phone = 📞 <b>Not on Telegram, so please tell them yourself</b> { $news ->
        [new_teacher] that another teacher takes their class:
        [reinstated] that their booking stands after all:
        [retimed] of their class’s new time:
        [rezoned] of the new time zone:
        [new_address] of the new address:
        [new_room] of their new room or court:
        [new_link] of the new link or way to meet:
       *[other] that their class is cancelled:
    }
to-phone-more = And others, with later visits: { $count }. /today lists whom to phone for each day.
aside-not-accepted = 🔄 <b>The client didn’t take the other time.</b> Their request still needs your answer.
aside-offer-withdrawn = 🔄 <b>The other time is withdrawn, as it is no longer open.</b> The request still needs your answer.

## Open requests

requests = { $count ->
        [0] Nothing is waiting for an answer.
       *[other] Waiting for an answer: { $count }
    }

## Entering a booking

new-service = <b>New booking.</b> Which service?
nothing-to-enter = { $units ->
        [0] No service is yours yet. The owner can tick you under “Who does it” in the settings.
       *[other] There is no service here to pick a time for. To reserve a unit, pick /units from the menu.
    }
type-time = reply with the time on { $day }, like 14:20, or with another day and time, like “tomorrow 9:15”.
odd-time = <b>{ $when }</b> { $why ->
        [past] is already past.
        [closed] is outside working hours.
        [off] is a class that is closed.
       *[far] is { $days } days from now.
    } Is that the time you mean?
sure-typed-move = { $name }: move the visit from { $old } to <b>{ $when }</b>?
sure-typed-time = { $service }: book it for <b>{ $when }</b>?
odd-time-yes = { $kind ->
        [move] Yes, move it
       *[new] Yes, book it
    }
walk-in = Walk-in
entered = ✅ <b>Booked</b> · #{ $id }
name-client = ✏️ Name and phone
time-is-no-name = That is a day or a time, not a name. Please send the client’s name, their phone or both.
type-client = reply with the name and phone for #{ $id }, or just one of them: Kim Lee { $example }
new-another = + Another booking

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
        [booking-running_late] Said they’re running late
        [booking-completed] Completed
        [booking-no_show] Marked as a no-show
        [booking-displaced] Its time was closed
        [booking-adjusted] { $stand_in ->
            [1] Given to another teacher
           *[other] Adjusted to a change of settings
        }
        [booking-reinstated] Its time was opened again
        [booking-contract_attached] Contract attached
        [booking-contract_returned] Signed contract returned
        [booking-receipt_attached] Receipt sent
        [booking-receipt_refused] Receipt not accepted
        [booking-paid] Payment received
        [booking-refund_settled] { $refund ->
            [kept] Deposit kept
            [unpaid] Nothing was paid
           *[other] Refund settled
        }
        [booking-paid_late] Paid by card, too late
        [booking-covered] Put on a pass
        [booking-credits_returned] Given back to the pass
        [booking-charged] Sum changed
        [booking-resized] Length changed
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

## The client's card and link

open-client = 👤 Client
attach-link = 🔗 Link for the client
attach-how = Forward the next message to the client of #{ $id }, or text them its link. It works once, within { $lasts }, and gives whoever opens it this booking and the client’s other visits.
attach-invitation =
    Your booking at <b>{ $studio }</b>: { $about }.

    Open this link to get a reminder in Telegram, and to move or cancel if your plans change:
    { $url }
attach-needless = No link is needed: the booking is over, or already in the client’s Telegram.
attach-own = That link is for the client, and it still works. Please send it on to them.
attached = Welcome to <b>{ $studio }</b>! Your booking is now in this chat, and /my opens it at any time.

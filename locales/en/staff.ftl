### What staff read.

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
card-cancel-asked = ❗ <b>The client asks to cancel</b>
no-longer-here = The studio’s bookings are no longer shown in this chat.
approve = Approve
reject = Reject
cancel-as-asked = Cancel it
keep = Keep it

## How a booking stands. $known is 0 when no person made it so. These also appear in toasts.

outcome-pending = Answer by { $deadline }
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
outcome-rejected = Rejected by { $who }
outcome-cancelled = { $known ->
        [0] Cancelled
       *[other] Cancelled by { $who }
    }
outcome-withdrawn = Cancelled by the client
too-late = Nothing changed, as this was already settled. { $outcome }.

## Reasons

why-reject = <b>Why reject it?</b> The client will see the reason.
why-cancel = <b>Why cancel it?</b> The client will see the reason.
type-reason = reply to this message with the reason for #{ $id }, in up to { $limit } characters. The client will see it.
reason-not-taken = Nothing changed for #{ $id }. To give a reason, tap Reject or Cancel on its card yourself, and reply to the new question under your own name.
reason-taken = #{ $id } is { $status ->
        [rejected] rejected
       *[other] cancelled
    }, with your reason.

## Messages that ring, in reply to a card

aside-nudge = ⏰ <b>Still waiting for an answer.</b> It expires { $deadline }.
aside-cancelled = 🔴 <b>The client has cancelled.</b>
aside-cancel-asked = ❗ <b>The client asks to cancel at short notice.</b> Please answer on the card.
aside-phone = 📵 <b>Please phone this client:</b> the bot can’t write to them. Their booking { $status ->
        [pending] is waiting for your answer
        [awaiting_payment] is waiting for payment
        [confirmed] is confirmed
        [rejected] was rejected
        [expired] has expired
       *[other] was cancelled
    }.

## Lists

requests = { $count ->
        [0] Nothing is waiting for an answer.
       *[other] Waiting for an answer: { $count }
    }

## To the owner

chat-lost = ⚠️ I can’t post in the staff group of { $studio }, so requests will come to you here. Add me to the group again, and they’ll go back there.
undelivered = ⚠️ { $known ->
        [0] A message
       *[other] A message about booking #{ $id }
    } could not be sent, and won’t be tried again: { $error }

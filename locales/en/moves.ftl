### Moving a booking, and offers of another time.

## To the client

move = Move
moving = Moving your visit from { $when }
moving-to = <b>Move your visit from { $old } to this time?</b>
move-pending = 🟡 <b>We’ve asked the studio to move your visit</b>
move-old-stays = Meanwhile, { $old } stays yours.
move-confirmed = 🟢 <b>Your visit is moved and confirmed.</b> This replaces your earlier booking for { $old }.
move-failed = { $status ->
        [rejected] 🔴 <b>Sorry, we can’t move your visit to this time</b>
        [expired] ⌛ <b>Sorry, we didn’t answer in time</b> about moving your visit to this time
       *[other] <b>The request to move your visit to this time is withdrawn</b>
    }
move-nothing-changed = Your booking for { $old } is unchanged.
client-moved-away = <b>This visit has moved to { $when }</b>
sure-withdraw-move = <b>Withdraw the request to move?</b> Your old time stays.
offer-proposal = 🔄 <b>The studio suggests another time</b>, instead of { $old }.
offer-accepted = Thank you, we have your answer.
proposal-declined = Thank you, we’ve told the studio that the other time doesn’t suit you.
refusal-cannot_move = This can’t be moved: either the time is the same, or this is a move that is still waiting for an answer.
reason-moved = Moved to another time
reason-superseded = No longer needed

## To staff

moving-staff = Another time for { $name }, instead of { $when }
offer-another-time = Offer another time
toast-offered = Offered { $when }. The client will accept or decline.
toast-moved = Moved to { $when }.
card-move = Request to move
card-moved = ↪️ Moved
card-instead-of = Instead of { $old } (#{ $id })
card-open-move = { $origin ->
        [client] 🔄 The client asks to move it to { $when }
       *[other] 🔄 Offered { $when } instead; waiting for the client
    }
outcome-moved = Moved to { $when }
aside-not-accepted = 🔄 <b>The client didn’t take the other time.</b> Their request still needs your answer.
refusal-time_off = { $resource } has time off: { $when }.

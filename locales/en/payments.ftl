### Programs, contracts, receipts and refunds.

## Before asking

pick-program = Which terms suit you?
program-free = Nothing to pay in advance.
program-pay = 💳 { $amount } in advance. Once we ask for it, you’ll have { $within } to pay.
program-pay-visit = 💳 { $amount } in advance. Once we ask for it, you’ll have { $within } to pay, or until the start if that is sooner.
program-contract = 📄 You’ll get a contract first.
program-keeps = 🔒 Once booked, it’s kept for you for { $keeps }.
program-refunds = ↩️ { $policy }

## Paying

client-awaiting_payment = 💳 <b>Your request is approved. All that’s left is to pay.</b>
client-contract-coming = 📄 <b>Your request is approved.</b> We’re preparing the contract, and will send it here with the payment details.
client-receipt-sent = 🧾 <b>We have your receipt.</b> The studio will check it and answer here. Your place is safe meanwhile.
client-receipt-doubted = 🧾 <b>The studio needs another receipt</b>
pay-by = Please pay <b>{ $amount }</b> by { $deadline }.
ask-where-to-pay = To ask where to pay, just write here.
send-receipt = Then send a photo or PDF of the receipt here.
pay-soon = ⏳ <b>We’re still waiting for your receipt</b>
file-unnamed = ⏳ <b>We need your receipt by { $deadline }.</b> You sent a file earlier, but the studio hasn’t got it yet.
client-paid = 💳 Paid in advance: { $amount }.
payment-moves-too = { $by_card ->
        [1] 💳 Your payment goes with you to the new time.
       *[other] 🧾 We have your receipt, and your payment goes with you to the new time.
    }
receipt-again = 🧾 We already have this receipt.
receipt-for-which = What is this file? Nothing is sent until you tap.
is-receipt-for = 🧾 Receipt: { $about }
is-signed-for = 📄 Signed contract: { $about }
receipt-too-late = 🧾 <b>We have your receipt, but this booking had already ended.</b>
refund-if-cancelled = ↩️ If it is cancelled, the studio will settle what you have paid, and we’ll tell you here. The refund is not automatic.
refund-follows = The studio will be in touch about your payment.
client-refund-settled = ↩️ <b>The studio has refunded your payment for this booking</b>
client-refund-kept = <b>The studio is keeping your deposit for this booking</b>
client-refund-unpaid = <b>The studio has found no payment for this booking</b>, so there is nothing to refund. If you did pay, please write here.
client-ran-out = ⌛ <b>{ $phase ->
        [confirmed] Your booking has run out
        [contract] Sorry, we didn’t send the contract in time
        [card] No payment came in time
       *[other] No receipt came in time
    }</b>, so we’re no longer keeping this for you.
your-contract = 📄 Your contract: { $about }. To return it signed, reply to this message with the file.
return-signed = 📄 Return the signed contract
ask-signed = Send the signed contract here, as a file or a photo.
send-file-again = Please send the file again.
file-attached = { $kind ->
        [signed] Thank you, the studio has your signed contract.
        [contract] The contract is attached to #{ $id }.
       *[receipt] The receipt is attached to #{ $id }.
    }

## Why another receipt is needed, which the client reads as it is

doubt-unreadable = The receipt can’t be read
doubt-amount = The amount is different
doubt-missing = The payment hasn’t arrived
doubt-other = ✏️ Type a reason

## On the card

card-awaiting_payment = Awaiting payment
card-program = 💳 { $program }
card-needs-contract = 📄 <b>Reply to this card with the contract.</b>
card-paid-receipt = Payment received by { $who }, { $when }
card-receipt-reused = ⚠️ <b>This receipt was sent before, for #{ $id }.</b>
card-receipt-refused = 🧾 The last receipt was refused: { $why }
card-refund-due = ↩️ <b>A refund to settle</b>
card-refund-settled = ↩️ Refund settled by { $who }
card-refund-kept = 💳 Money kept by { $who }
card-refund-unpaid = 💳 Nothing was paid, says { $who }
card-refund-rebooked = ↩️ The money went to a new booking
outcome-awaiting_payment = Open until { $deadline }. For cash, reply to the card with a receipt
outcome-desk-attaches = { $needs ->
        [contract] An owner or an admin has to send the contract by { $deadline }
       *[receipt] Open until { $deadline }. For cash, give the receipt to an owner or an admin
    }
outcome-needs-contract = Send the contract by { $deadline }
outcome-receipt = 🧾 Receipt sent { $when }, waiting to be checked
paid = Payment received
doubt = Ask for another
documents = 📎 Files
settle = Refund settled
keep-deposit = Keep the deposit
nothing-paid = Nothing was paid
rebook = Rebook instead
toast-settled = { $refund ->
        [settled] The refund is marked as settled.
        [kept] The deposit is marked as kept.
        [unpaid] It is marked as never paid.
       *[other] There is no refund to settle.
    }

## Checking receipts and contracts

why-doubt = <b>What is wrong with the receipt?</b> The client will see the reason.
type-doubt = reply to this message with what is wrong with the receipt for #{ $id }. The client will see it.
doubt-taken = The client of #{ $id } is asked for another receipt.
files-erased = The files were erased with the client’s data.
document-receipt = 🧾 <b>A receipt for { $amount }</b>
document-to-check = 🧾 <b>A receipt for { $amount }.</b> Please check it, and answer on the card.
document-contract = 📄 <b>The contract</b>
document-signed = 📄 <b>The signed contract</b>
document-late = ⚠️ This booking has ended. Rebook the client or refund them, from its card.
which-kind = What is this file, for #{ $id }?
is-receipt = A receipt
is-contract = A new contract

## Messages that ring, in reply to a card

aside-receipt = ⏰ <b>A receipt is still waiting to be checked.</b>
aside-contract = ⏰ <b>The client is still waiting for the contract.</b> The booking expires { $deadline }.
aside-ran-out = ⌛ <b>Expired, and free again.</b> { $outcome }.

## Refunds

refunds = { $count ->
        [0] There are no refunds to settle.
       *[other] <b>Refunds to settle: { $count }</b>
    }

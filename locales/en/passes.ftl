### Passes: so many visits for one price.

## What a pass is, and what is left on it

passes = 🎟 Passes
pass-mark = 🎟 { $name }
pass-visits = { $count ->
        [one] { $count } visit
       *[other] { $count } visits
    }
pass-for = For: { $services }
pass-valid = Lasts { $valid } from the day you get it
pass-left = 🎟 Left on “{ $name }”: { $left } of { $visits }
pass-left-until = 🎟 Left on “{ $name }”: { $left } of { $visits }, until { $until }
pass-ended = 🎟 “{ $name }” ended on { $until }, with { $left } of { $visits } left
pass-ordered = 🎟 “{ $name }” is ordered, and not paid for yet
pass-checking = 🎟 “{ $name }”: the receipt is waiting to be checked
pass-cancelled = 🎟 “{ $name }” is cancelled

## On a client’s booking

pass-pays = { $count ->
        [1] Your pass pays for this.
       *[other] Your pass pays for this, with { $count } of its visits.
    }
pass-pays-part = Your pass pays for part of this, with { $count } of its visits.{ $known ->
        [0] {""}
       *[other] {" "}The rest costs { $rest }.
    }
pass-credit-used = { $count ->
        [1] This has used a visit of your pass.
       *[other] This has used { $count } visits of your pass.
    }
pass-credit-back = The visit is back on your pass.
pass-credits-back = The prepaid visits are back on your pass.
pass-credit-passed-on = What your pass paid for this has gone to another of your bookings.
pass-not-used = This visit is no longer on your pass.
pass-moves-too = 🎟 What your pass pays goes with you to the new time.
pass-too-short = 🎟 The last day of “{ $name }” is { $until }, so it doesn’t cover this visit.
pass-comes-back = 🎟 The visit will go back on your pass, and can be used for as long as the pass is valid.
pass-all-come-back = 🎟 The cancelled visits that your pass paid for will go back on it, and can be used for as long as the pass is valid.
pass-at-stake = 🎟 This close to the start, the visit is used from your pass even if you don’t come.
pass-news = 🎟 <b>About your pass</b>
pass-another = 🎟 Get another pass
series-on-pass = 🎟 On the pass: { $covered } of these { $total }.

## Buying one

pass-pick = Which one would you like?
pass-none-on-sale = To get a pass, just write here.
pass-buy = Buy: { $name }
pass-gone = That pass is no longer on sale.
pass-pay = Please pay <b>{ $amount }</b>.
ask-contact-for-pass = So that the studio knows whose pass it is, share your phone number with the button below, or type it, like { $example }.
pass-receipt-sent = 🧾 <b>We have your receipt.</b> The studio will check it and answer here.
pass-news-sold = ✅ <b>Your pass is ready.</b> Just book as usual, and it pays.
pass-news-extended = <b>Your pass now lasts longer</b>
pass-news-cancelled = <b>The studio has cancelled your pass.</b>
pass-news-refused = <b>The studio has cancelled your order for “{ $name }”.</b>
pass-news-ends = ⏳ <b>Your pass ends soon</b>
pass-covers-booked = { $count ->
        [1] It already pays for this visit:
       *[other] It already pays for { $count } visits that you have booked:
    }
pass-uncovers-booked = { $count ->
        [1] This visit is still booked, at its usual price:
       *[other] These { $count } visits are still booked, at their usual price:
    }
pass-visit-displaced = ⚠️ needs another time

## For staff

sell-pass = 🎟 Sell a pass
pass-sell-which = Which pass?
pass-sell-sure = Have they paid? The pass starts today, and pays for the visits that they have booked too, unless those have a deposit.
pass-sell-has-receipt = ⚠️ <b>Their receipt for a pass is waiting in /requests.</b> If this is the same payment, accept it there instead.
pass-sell-yes = Yes, paid
pass-sold = ✅ <b>The pass is sold</b>
pass-extend = Extend
pass-extend-until = <b>Until which day?</b>
pass-cancel = Cancel the pass
pass-cancel-sure = <b>Cancel this pass for good?</b> Visits to come stand, at their usual price.{ $paid ->
        [0] {""}
       *[other] {" "}Its unused visits will be listed among the refunds.
    }
pass-refuse-sure = <b>Cancel this order?</b> Their bookings stay as they are.{ $paid ->
        [0] {""}
       *[other] {" "}Its receipt will be listed among the refunds.
    }
pass-cancel-yes = Yes, cancel it
pass-refund = ↩️ Settle the refund
document-pass-receipt = 🧾 <b>A receipt for { $amount }</b>, for the pass “{ $name }”
receipt-reused-for-pass = ⚠️ <b>This receipt was sent before, for a pass.</b>
card-on-pass = { $count ->
        [1] Paid with a pass
       *[other] Paid with { $count } visits of a pass
    }
card-part-on-pass = Partly paid with a pass: { pass-visits }
card-at-pass-price = The pass’s part counts at its own price: { $amount }
use-pass = 🎟 Use the pass
return-credit = 🎟 Give the visit back
toast-on-pass = It is on the pass now
toast-off-pass = It is back on the pass
client-kept-for-money = 🔒 They have asked to be erased. Their name and phone go once their pass or refund is over.
erase-stays-pass = Their name and phone stay for as long as they have visits left on a pass, or money is owed to them. A receipt stays only until it is checked or refunded.
forget-stays-pass = You have a pass, or money that is owed to you, at { $studios }. Your name and phone stay there so that you don’t lose it, and I erase them once it is used up, has ended or is refunded. A receipt stays only until it is checked or refunded. To get the pass back, share the same phone. If you never gave one, write to the studio.

## Settings

section-pass = Passes
section-pass-hint = A pass is so many visits for one price. Sell it from a client’s card, or let clients buy it themselves.
section-pass-add = + Add a pass
section-pass-new = New pass
field-visits = Visits
field-visits-hint = How many visits does it pay for?
field-pass_price = Price
field-pass_price-hint = Type what the whole pass costs, like 300. Passes already sold keep their terms.
field-pass_services = Services
field-pass_services-hint = Which service does it pay for? Once the pass is added, you can tick several.
field-valid = Lasts
field-valid-hint = For how long after the sale can it be used?
unset-valid = for ever
field-pass_pay_to = Where to pay
field-pass_pay_to-hint = Type your bank details or a payment link. Clients can then buy it themselves, and send a receipt.
pass-desk-only = Only staff can sell it, from a client’s card in /clients. For clients to buy it themselves, say where to pay.
needs-a-service = A pass has to pay for at least one service.
mistake-unknown-service = There is no service “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }
mistake-pass-for-unit = “{ $text }” reserves a unit, which a pass can’t pay for.

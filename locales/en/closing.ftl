### Closing a visit out: its length, and what it costs in the end.

## On the card

card-charged = 💰 Charged: <b>{ $amount }</b>
card-sum-open = 💰 <b>The sum is not set yet:</b> { $amount }
card-instead = Done instead: { $service }
card-extras = Done as well: { $services }
card-discount = Discount: { $amount }
card-left = Left to pay: <b>{ $amount }</b>
card-nothing-left = Nothing is left to pay
card-overpaid = ↩️ The deposit was <b>{ $amount }</b> more than there was to pay
set-sum = 💰 Set the sum
other-sum = Another sum
other-service = Another service
discount = Discount
agreed-sum = As agreed
resize = Longer or shorter

## Questions

type-sum = what did #{ $id }, { $name }, cost in the end? Reply to this message with the sum.
type-sum-deposit = Include the { $amount } that was paid in advance.
type-sum-pass = Leave out what the pass pays for.
which-discount = <b>What discount?</b> Pick one, or type a sum, or a percentage with its %.
no-discount = None
discount-typed = ✏️ Type it
type-discount = what is the discount on #{ $id }, { $name }? Reply with a sum, like 5, or a percentage, like 12%.
which-service-done = <b>Which service was done?</b>
how-done = <b>{ $service }.</b> Was it done as well, or instead?
done-as-well = As well
done-instead = Instead
which-length = <b>It now ends at { $end }.</b> By how much should that change?
toast-resized = It now ends at { $end }.
resized = 🕒 <b>Your visit now ends at another time</b>

## Figures and settings

figures-passes = Of that, passes sold: { $amount }
figures-deposits = Of that, deposits kept: { $amount }
figures-shares = share, { $least }–{ $most }%: <b>{ $amount }</b>
figures-share = share, { $percent }%: <b>{ $amount }</b>
field-share = Share
field-share-hint = What percentage of their visits’ takings do they earn? It shows in /figures, and they can then see their own line there. A first share counts for past weeks too, and a change from today on.

### The wizard that sets a new studio up.

## Around the steps

wizard-hello = 👋 Hello! Let’s set up online booking for your studio. It takes about two minutes, and you can change everything later.
wizard-step = <i>Step { $step } of { $steps }</i>
wizard-resume = Finish setting up the new studio

## The steps

wizard-name = <b>What is your studio called?</b> Clients will see this name.
wizard-zone = <b>Which city are you in?</b> I need it for the time zone. Your country will do too.
pick-zone = Which of these keeps the same time as you?
wizard-money =
    <b>Is this right?</b>

    Time now: { $zone }
    Country: { $country }
    Currency: { $currency }

    For another currency, type its code, like EUR.
wizard-right = Yes, that’s right
wizard-wrong = No, change it
wizard-change = <b>What should I change?</b> Type your country, like Ireland, or your currency’s code, like EUR, or both. If the time is wrong, pick another city.
wizard-change-zone = Another city
wizard-not-money = I don’t know “{ $text }”. Type a country, like Ireland, or a currency’s three-letter code, like EUR. To change nothing, type “yes”.
wizard-hours =
    <b>When are you open?</b> Pick one, or type your own:

    <code>mon-fri 9-18, sat 10-14</code>
wizard-service = <b>Name one service</b> that clients can book, such as “Haircut”. You can add more later.
wizard-duration = <b>How long does “{ $service }” take?</b> Pick one, or type it, like 50 min.
wizard-price = <b>What does “{ $service }” cost?</b> Type a number, like 35 or 1 500.
wizard-no-price = Don’t show a price
wizard-group =
    🎉 <b>{ $studio } is ready for bookings.</b>

    Moving from another program? Send me its export of bookings, clients or prices as a file, at any time.

    One last thing: where should requests go? Add me to your staff group, and colleagues can answer them too.

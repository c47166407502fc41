### Online services: a client's own clock.
ask-city = 🌍 <b>Which city are you in?</b> Type it, or your country, and I’ll show the times on your own clock.
city-keep = Keep { $zone }
city-which = Which of these keeps the same time as you? If none does, type your country.
city-known = 🌍 Online times are now shown in { $zone }. It’s { $time } there.
change-city = Change city
profile-zone = Time zone: { $zone }
series-hour-shifts = 🕒 The clocks change on other days for you than for the studio, so from { DATE($day) } the visit is at { $time } for you.
your-time = { $when } for you

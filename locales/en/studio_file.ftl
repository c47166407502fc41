### The studio file: sending it, previewing its changes, and its mistakes.

## In chat

file-here = Here is everything in one file. Keep it as a copy, or edit it and send it back: I’ll show what would change first.
file-mistakes = <b>Nothing has changed.</b> Please put this right, and send the file again:
file-preview = <b>This file would change { $studio }:</b>
file-added = + Added: { $name }
file-removed = − Removed: { $name }
file-order = The order of { $table ->
        [services] services
        [programs] programs
        [passes] passes
       *[other] specialists, rooms and units
    }
file-more = …and { $count } more.
file-same = This file matches your settings, so there is nothing to change.
file-ignored = Ignored, as a file sent in chat can’t change it: { $keys }.
file-apply = Apply
file-applied = ✅ The file is applied.
file-outdated = ⚠️ The settings changed after the last preview, so nothing is applied yet. This is the new one.
file-stale = This preview is no longer open. If the file isn’t applied yet, send it again.
file-one = Please send the studio file by itself, as a file.

## Mistakes in the file's form. Each follows the key that it is about.

mistake-size = The file is larger than { $limit } KB.
mistake-encoding = The file isn’t UTF-8 text. Save it again, choosing UTF-8 as the encoding.
mistake-syntax = This isn’t valid TOML: { $error }. Text goes in straight double quotes.
mistake-values = The file has more than { $limit } values in all.
mistake-deep = Keys and lists can be nested at most { $limit } deep.
mistake-digits = A number can have at most { $limit } digits before its point, and as many after it.
mistake-deep-at = Line { $line }: { mistake-deep }
mistake-digits-at = Line { $line }: { mistake-digits }
mistake-long = This is longer than { $limit } characters.
mistake-missing = This is required.
mistake-text = This has to be text, in quotes.
mistake-number = This has to be a whole number.
mistake-flag = This has to be true or false.
mistake-list = This has to be a list, in square brackets.
mistake-table = This has to be a table of keys and values.
mistake-choice = This has to be one of { $choices }.
mistake-empty = This needs at least one entry.
mistake-many = This can have at most { $limit } entries.
mistake-bound = This has to be { $bound ->
        [ge] at least
        [gt] more than
        [le] at most
       *[lt] less than
    } { $limit }.
mistake-value = This value can’t be used here.
mistake-repeated = This is listed twice.
mistake-unknown-key = There is no key “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }

## Mistakes in what it describes. Each follows the key that it is about.

mistake-unknown-resource = There is no resource “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }
mistake-teams = These lists make more than { $limit } combinations.
mistake-no-team = One resource can’t fill two of these lists at once.
mistake-no-specialist = There is no specialist to do this. Add one, or name the resources that it needs.
mistake-class-clash = At { $time }, “{ $resource }” is already needed for a session of “{ $other }”.
mistake-not-theirs = This resource isn’t among those that the service needs.
mistake-unknown-program = There is no program “{ $text }”.{ $guesses ->
        [0] {""}
       *[other] {" "}Did you mean “{ $near }”?
    }
mistake-not-for-units = A service that reserves a unit can’t have this.
mistake-addon = An add-on joins another service with the same specialist. So it needs one, and can’t be a class or have a deposit or a choice of lengths.
mistake-lengths = Where clients pick the length, a specialist can’t have a duration of their own.
mistake-pause = The pause has to end before the visit does, and the shortest visit takes { $length }.
mistake-not-for-classes = A service with several seats or a timetable can’t have a pause or a choice of lengths.
mistake-one-unit = A service with no duration needs exactly one list, of units.
mistake-webhook-url = This has to be a full address that begins with https:// or http://.
mistake-webhook-secret = This has to be whsec_ followed by at least 16 random bytes in base64. To make one: echo whsec_$(openssl rand -base64 32)

## What works, and cannot have been meant

slip-nowhere-to-pay = “{ $name }” would ask for a deposit without saying where to pay it. Fill in “Where to pay” first: bank details, a link, or “cash at the desk”.
slip-specialist-namesakes = Two specialists would be called “{ $name }”, and clients couldn’t tell them apart. Add a surname or an initial.
slip-unit-namesakes = Two units would be called “{ $name }”, and one could be taken for the other. Give each a name of its own.
slip-one-court = “{ $name }” has a timetable, so each of its times holds only one of its rooms or courts, even while empty. The others go on selling under other services, at their prices. For dearer hours, use prices by time instead.
slip-out-of-hours = “{ $name }” at { $time } doesn’t fit in the hours, so nobody can book it then. Make the hours longer, or change the timetable.

"""Every parser that is fuzzed, by name."""

from tests.fuzzing.buttons import BUTTONS
from tests.fuzzing.spreadsheets import SPREADSHEETS
from tests.fuzzing.studio_files import STUDIO_FILES
from tests.fuzzing.typed import TYPED
from tests.fuzzing.wishes import WISHES

PARSERS = TYPED | WISHES | BUTTONS | STUDIO_FILES | SPREADSHEETS

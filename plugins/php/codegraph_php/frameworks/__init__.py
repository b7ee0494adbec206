"""The frameworks and libraries that the PHP plugin knows."""

FRAMEWORKS = ()

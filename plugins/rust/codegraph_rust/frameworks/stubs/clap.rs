trait Parser { fn parse() -> Self; fn parse_from() -> Self; fn try_parse() -> Result<Self>; fn try_parse_from() -> Result<Self>; }

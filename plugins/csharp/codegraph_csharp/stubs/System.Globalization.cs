namespace System.Globalization;

class CultureInfo : IFormatProvider { static CultureInfo InvariantCulture, CurrentCulture, CurrentUICulture; string Name; CultureInfo Parent; }

namespace System.Globalization;

class CultureInfo : IFormatProvider { static CultureInfo InvariantCulture, CurrentCulture, CurrentUICulture; static CultureInfo GetCultureInfo(object name); string Name; CultureInfo Parent; }

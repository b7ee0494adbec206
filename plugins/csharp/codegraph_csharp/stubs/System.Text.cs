namespace System.Text;

sealed class StringBuilder {
    int Length; StringBuilder Append(params object[] a); StringBuilder AppendLine(params object[] a); StringBuilder AppendFormat(params object[] a);
    StringBuilder Insert(params object[] a); StringBuilder Replace(params object[] a); StringBuilder Clear();
}
class Encoding { static Encoding UTF8, ASCII, Unicode; byte[] GetBytes(params object[] a); string GetString(params object[] a); }

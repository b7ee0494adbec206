using System.Collections.Generic;
using System.Threading.Tasks;
namespace System.IO;

class Stream : IDisposable, IAsyncDisposable { long Length, Position; }
class MemoryStream : Stream { byte[] ToArray(); } class FileStream : Stream {}
class TextWriter : IDisposable {} class StringWriter : TextWriter {} class StreamWriter : TextWriter {}
class TextReader : IDisposable { string ReadLine(); string ReadToEnd(); Task<string> ReadToEndAsync(params object[] a); } class StringReader : TextReader {} class StreamReader : TextReader {}
class File {
    static string ReadAllText(params object[] a); static string[] ReadAllLines(params object[] a); static byte[] ReadAllBytes(string path); static bool Exists(string path);
    static FileStream OpenRead(string path); static FileStream Open(params object[] a); static FileStream Create(params object[] a); static Task<string> ReadAllTextAsync(params object[] a);
}
class Directory { static string[] GetFiles(params object[] a); static IEnumerable<string> EnumerateFiles(params object[] a); static string GetCurrentDirectory(); }
class Path {
    static string Combine(params string[] a); static string GetFileName(string p); static string GetDirectoryName(string p); static string GetExtension(string p);
    static string GetFullPath(params string[] p); static string GetFileNameWithoutExtension(string p); static string GetTempPath();
}
class IOException : Exception {} class FileNotFoundException : IOException {}

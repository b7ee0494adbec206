// The prelude. A member is listed only where it carries a type.
// A parameter list of `params object[] a` stands for overloads that all give the same type.
// `[Complete]` marks a type whose stub lists every member, so a name that a subtype lacks is not taken for one.
// Two underscores start what source cannot name: see names.py.
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Threading.Tasks;
namespace System;

sealed class __null {} sealed class __public {} [Complete] sealed class Void {}
sealed class __array<T> : Array, IList<T>, IReadOnlyList<T> { T this[int i] { get; } IEnumerator<T> GetEnumerator(); }
sealed class __matrix<T> : Array { T this[params int[] at] { get; } IEnumerator<T> GetEnumerator(); }
// A collection expression. Through its last base, it may fit any other type too.
class __collection<T> : __array<T>, List<T>, dynamic {}
[Complete] sealed class __ref<T> { T __target; }
[Complete] sealed class __out<T> { T __target; }
[Complete] sealed class __pointer<T> { T __target; T this[int i] { get; } static __self operator +(__self p, long n); static __self operator -(__self p, long n); }
class __operators {
    static int Promote(int a, int b); static uint Promote(uint a, uint b); static long Promote(long a, long b); static ulong Promote(ulong a, ulong b);
    static float Promote(float a, float b); static double Promote(double a, double b); static decimal Promote(decimal a, decimal b); static bool Promote(bool a, bool b);
    static int Add(int a, int b); static uint Add(uint a, uint b); static long Add(long a, long b); static ulong Add(ulong a, ulong b);
    static float Add(float a, float b); static double Add(double a, double b); static decimal Add(decimal a, decimal b);
    static string Add(string a, object b); static string Add(object a, string b); static string Add(string a, string b);
}

class Object {
    string ToString(); int GetHashCode(); bool Equals(object o); Type GetType(); object MemberwiseClone();
    static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b);
}
[Complete] class ValueType : Object { Nullable<__self> __nullable; }
[Complete] class Enum : ValueType, IComparable, IFormattable {
    bool HasFlag(Enum e); string ToString(); string ToString(string f); int CompareTo(object o); TypeCode GetTypeCode();
    static __self operator +(Enum a, long n); static __self operator -(Enum a, long n); static int operator -(Enum a, Enum b);
    static __self operator |(Enum a, Enum b); static __self operator &(Enum a, Enum b); static __self operator ^(Enum a, Enum b);
    static object Parse(Type t, params object[] a); static T Parse<T>(string s, bool ignoreCase = false); static object ToObject(Type t, object o);
    static bool TryParse<T>(string s, out T e); static bool TryParse<T>(string s, bool ignoreCase, out T e);
    static bool TryParse(Type t, string s, out object e); static bool TryParse(Type t, string s, bool ignoreCase, out object e);
    static Array GetValues(Type t); static T[] GetValues<T>(); static Array GetValuesAsUnderlyingType(params object[] a);
    static string GetName(params object[] a); static string[] GetNames(params object[] a); static bool IsDefined(params object[] a);
    static Type GetUnderlyingType(Type t); static string Format(params object[] a);
}
[Complete] sealed class Nullable<T> {
    T Value; T __unwrapped; bool HasValue; T GetValueOrDefault(); T GetValueOrDefault(T otherwise); static implicit operator Nullable<T>(T value);
}
class Nullable { static Type GetUnderlyingType(Type t); }
[Complete] sealed class ValueTuple<__T> {}
class Tuple { static Tuple<A> Create<A>(A a); static dynamic Create(params object[] a); static Tuple<A, B> Create<A, B>(A a, B b); static Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }
class Tuple<A> { Tuple(A a); A Item1; }
class Tuple<A, B> { Tuple(A a, B b); A Item1; B Item2; A __0; B __1; }
class Tuple<A, B, C> { Tuple(A a, B b, C c); A Item1; B Item2; C Item3; A __0; B __1; C __2; }

class __number : ValueType, IComparable, IConvertible, IFormattable {
    static __self MaxValue; static __self MinValue; static __self Zero; static __self Parse(params object[] a);
    static bool TryParse(object s, out __self n); static bool TryParse(object s, object provider, out __self n); static bool TryParse(object s, object style, object provider, out __self n);
    string ToString(params object[] a); int CompareTo(object o);
}
sealed class Boolean : __number, IComparable<bool>, IEquatable<bool> {} sealed class Char : __number, IComparable<char>, IEquatable<char> {}
sealed class SByte : __number {} sealed class Byte : __number {} sealed class Int16 : __number {} sealed class UInt16 : __number {}
sealed class Int32 : __number, IComparable<int>, IEquatable<int> {} sealed class UInt32 : __number {}
sealed class Int64 : __number, IComparable<long>, IEquatable<long> {} sealed class UInt64 : __number {}
sealed class IntPtr : __number { static int Size; int ToInt32(); long ToInt64(); } sealed class UIntPtr : __number {}
sealed class Single : __number {} sealed class Double : __number, IComparable<double>, IEquatable<double> {}
sealed class Decimal : __number, IComparable<decimal>, IEquatable<decimal> {}
sealed class Guid : __number, IComparable<Guid>, IEquatable<Guid> { static Guid NewGuid(); static Guid Empty; }
sealed class TimeSpan : __number, IComparable<TimeSpan>, IEquatable<TimeSpan> {
    static TimeSpan FromMilliseconds(double n); static TimeSpan FromSeconds(double n); static TimeSpan FromMinutes(double n); static TimeSpan FromHours(double n);
    static TimeSpan FromDays(double n); static TimeSpan FromTicks(long n); long Ticks; double TotalMilliseconds, TotalSeconds, TotalMinutes, TotalHours, TotalDays;
    int Days, Hours, Minutes, Seconds; static TimeSpan operator +(TimeSpan a, TimeSpan b); static TimeSpan operator -(TimeSpan a, TimeSpan b);
}
class __moment : __number {
    static __self Now, UtcNow, Today; DateTime Date; long Ticks; int Year, Month, Day, Hour, Minute, Second, Millisecond; TimeSpan TimeOfDay; DayOfWeek DayOfWeek;
    __self Add(TimeSpan t); __self AddYears(int n); __self AddMonths(int n); __self AddDays(double n); __self AddHours(double n); __self AddMinutes(double n);
    __self AddSeconds(double n); __self AddMilliseconds(double n); __self ToUniversalTime(); __self ToLocalTime();
    static __self operator +(__moment a, TimeSpan b); static __self operator -(__moment a, TimeSpan b); static TimeSpan operator -(__moment a, __moment b);
}
sealed class DateTime : __moment, IComparable<DateTime>, IEquatable<DateTime> {} sealed class DateOnly : __moment {} sealed class TimeOnly : __moment {}
sealed class DateTimeOffset : __moment, IComparable<DateTimeOffset>, IEquatable<DateTimeOffset> {
    DateTime DateTime, UtcDateTime, LocalDateTime; TimeSpan Offset; static implicit operator DateTimeOffset(DateTime d);
}
sealed class Index : ValueType { static implicit operator Index(int i); }
sealed class DayOfWeek : __flags {} sealed class StringComparison : __flags {} sealed class TypeCode : __flags {}
class __flags : Enum {}

sealed class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible, ICloneable {
    static string Empty; int Length; char this[int i] { get; } static implicit operator ReadOnlySpan<char>(string s);
    static string Format(params object[] a); static string Join(params object[] a); static string Concat(params object[] a); static int Compare(params object[] a);
    static bool IsNullOrEmpty(string s); static bool IsNullOrWhiteSpace(string s); bool Equals(params object[] a);
    string Substring(params int[] a); string Trim(params char[] a); string TrimStart(params char[] a); string TrimEnd(params char[] a);
    string Replace(params object[] a); string Remove(params int[] a); string Insert(int i, string s); string PadLeft(params object[] a); string PadRight(params object[] a);
    string ToLower(params object[] a); string ToUpper(params object[] a); string ToLowerInvariant(); string ToUpperInvariant();
    string[] Split(params object[] a); char[] ToCharArray(); int IndexOf(params object[] a); int LastIndexOf(params object[] a); int IndexOfAny(params object[] a);
    bool Contains(string s); bool Contains(char c); bool Contains(string s, StringComparison c); bool StartsWith(params object[] a); bool EndsWith(params object[] a);
    ReadOnlySpan<char> AsSpan(params int[] a);
}
class Array : IList, ICloneable {
    int Length, Rank; long LongLength; object GetValue(params int[] a); object Clone(); static T[] Empty<T>(); static Array CreateInstance(Type t, params object[] a);
    static U[] ConvertAll<T, U>(T[] a, Func<T, U> f); static T Find<T>(T[] a, Predicate<T> f); static T[] FindAll<T>(T[] a, Predicate<T> f);
    static void ForEach<T>(T[] a, Action<T> f); static bool Exists<T>(T[] a, Predicate<T> f); static int IndexOf(params object[] a);
}
class __span<T> : ValueType { int Length; bool IsEmpty; T this[int i] { get; } __self Slice(params int[] a); T[] ToArray(); IEnumerator<T> GetEnumerator(); }
sealed class Span<T> : __span<T> { static implicit operator Span<T>(T[] a); static implicit operator ReadOnlySpan<T>(Span<T> s); }
sealed class ReadOnlySpan<T> : __span<T> { static implicit operator ReadOnlySpan<T>(T[] a); }
sealed class Memory<T> : __span<T> { Span<T> Span; static implicit operator Memory<T>(T[] a); static implicit operator ReadOnlyMemory<T>(Memory<T> m); }
sealed class ReadOnlyMemory<T> : __span<T> { ReadOnlySpan<T> Span; static implicit operator ReadOnlyMemory<T>(T[] a); }
static class MemoryExtensions { static Span<T> AsSpan<T>(this T[] a, params int[] range); static Memory<T> AsMemory<T>(this T[] a, params int[] range); }

class Delegate { MethodInfo Method; object Target; object DynamicInvoke(params object[] a); }
delegate void Action(); delegate void Action<in A>(A a); delegate void Action<in A, in B>(A a, B b); delegate void Action<in A, in B, in C>(A a, B b, C c);
delegate void Action<in A, in B, in C, in D>(A a, B b, C c, D d); delegate void Action<in A, in B, in C, in D, in E>(A a, B b, C c, D d, E e);
delegate R Func<R>(); delegate R Func<in A, R>(A a); delegate R Func<in A, in B, R>(A a, B b); delegate R Func<in A, in B, in C, R>(A a, B b, C c);
delegate R Func<in A, in B, in C, in D, R>(A a, B b, C c, D d); delegate R Func<in A, in B, in C, in D, in E, R>(A a, B b, C c, D d, E e);
delegate bool Predicate<in T>(T t); delegate int Comparison<in T>(T a, T b); delegate R Converter<T, R>(T t);
delegate void EventHandler(object sender, EventArgs e); delegate void EventHandler<in T>(object sender, T e);
[Complete] class EventArgs { static EventArgs Empty; }
class Lazy<T> { Lazy(Func<T> make, params object[] a); T Value; bool IsValueCreated; }
class WeakReference<T> { bool TryGetTarget(out T target); }

[Complete] interface IDisposable { void Dispose(); }
[Complete] interface IAsyncDisposable { ValueTask DisposeAsync(); }
[Complete] interface IComparable { int CompareTo(object o); }
[Complete] interface IComparable<in T> { int CompareTo(T o); }
[Complete] interface IEquatable<T> { bool Equals(T o); }
[Complete] interface ICloneable { object Clone(); }
[Complete] interface IFormattable { string ToString(string format, IFormatProvider provider); }
[Complete] interface IFormatProvider { object GetFormat(Type t); }
[Complete] interface IServiceProvider { object GetService(Type t); }
[Complete] interface IObservable<T> { IDisposable Subscribe(IObserver<T> o); }
[Complete] interface IObserver<T> { void OnNext(T t); void OnError(Exception e); void OnCompleted(); }
[Complete] interface IProgress<T> { void Report(T t); }
interface IConvertible {}

class Type : MemberInfo {
    string FullName, Namespace, AssemblyQualifiedName; Type BaseType, UnderlyingSystemType; Assembly Assembly; Type[] GenericTypeArguments;
    bool IsGenericType, IsEnum, IsArray, IsValueType, IsInterface, IsAbstract, IsClass, IsPrimitive, IsByRef;
    static Type GetType(string name, params object[] a); static TypeCode GetTypeCode(Type t); static Type[] EmptyTypes; bool IsAssignableFrom(Type t);
    Type GetElementType(); Type GetGenericTypeDefinition(); Type[] GetGenericArguments(); Type[] GetInterfaces(); Type MakeGenericType(params Type[] a); Type MakeArrayType(params int[] a);
    MethodInfo GetMethod(params object[] a); MethodInfo[] GetMethods(params object[] a); PropertyInfo GetProperty(params object[] a); PropertyInfo[] GetProperties(params object[] a);
    FieldInfo GetField(params object[] a); FieldInfo[] GetFields(params object[] a); MemberInfo[] GetMember(params object[] a); MemberInfo[] GetMembers(params object[] a);
    ConstructorInfo GetConstructor(params object[] a); ConstructorInfo[] GetConstructors(params object[] a); Type[] GetNestedTypes(params object[] a);
}
class Attribute {}
class Exception { string Message, StackTrace, Source; Exception InnerException; Exception GetBaseException(); }
class AggregateException : Exception { IReadOnlyList<Exception> InnerExceptions; }
class ArgumentException : Exception {} class ArgumentNullException : ArgumentException {} class ArgumentOutOfRangeException : ArgumentException {}
class InvalidOperationException : Exception {} class NotSupportedException : Exception {} class NotImplementedException : Exception {}
class FormatException : Exception {} class InvalidCastException : Exception {} class OperationCanceledException : Exception {} class TimeoutException : Exception {}
class ObjectDisposedException : InvalidOperationException {} class ApplicationException : Exception {} class UnauthorizedAccessException : Exception {}
class Uri { string AbsoluteUri, AbsolutePath, Host, Scheme, Query; }
class Random { static Random Shared; int Next(params int[] a); double NextDouble(); }
class Console { static string ReadLine(); static IO.TextWriter Out, Error; }
class Environment { static string NewLine; static string GetEnvironmentVariable(params object[] a); }
class Activator { static object CreateInstance(params object[] a); static T CreateInstance<T>(); }
class Math { static T Max<T>(T a, T b); static T Min<T>(T a, T b); static T Abs<T>(T a); static T Round<T>(T a, params object[] how); static double Pow(double a, double b); static double Sqrt(double a); }
class Convert {
    static int ToInt32(params object[] a); static long ToInt64(params object[] a); static double ToDouble(params object[] a); static decimal ToDecimal(params object[] a);
    static bool ToBoolean(params object[] a); static string ToBase64String(params object[] a); static byte[] FromBase64String(string s); static object ChangeType(params object[] a);
}
class GC {} class StringComparer : IEqualityComparer<string>, IComparer<string> { static StringComparer Ordinal, OrdinalIgnoreCase; }

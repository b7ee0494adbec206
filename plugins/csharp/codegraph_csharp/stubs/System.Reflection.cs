using System.Collections.Generic;
namespace System.Reflection;

class MemberInfo { string Name; Type DeclaringType, ReflectedType; object[] GetCustomAttributes(bool inherit); object[] GetCustomAttributes(Type t, bool inherit); }
class MethodBase : MemberInfo { ParameterInfo[] GetParameters(); object Invoke(params object[] a); bool IsStatic, IsPublic; Type[] GetGenericArguments(); }
class MethodInfo : MethodBase { Type ReturnType; MethodInfo MakeGenericMethod(params Type[] a); }
class ConstructorInfo : MethodBase {}
class PropertyInfo : MemberInfo { Type PropertyType; object GetValue(params object[] a); MethodInfo GetMethod, SetMethod; MethodInfo GetGetMethod(params bool[] a); MethodInfo GetSetMethod(params bool[] a); }
class FieldInfo : MemberInfo { Type FieldType; object GetValue(object o); }
class EventInfo : MemberInfo { Type EventHandlerType; }
class TypeInfo : Type { Type AsType(); }
class ParameterInfo { string Name; Type ParameterType; object DefaultValue; }
class Assembly {
    string FullName, Location; AssemblyName GetName(); Type[] GetTypes(); Type[] GetExportedTypes(); Type GetType(string name, params object[] a);
    static Assembly GetExecutingAssembly(); static Assembly GetEntryAssembly(); static Assembly Load(params object[] a);
}
class AssemblyName { string Name, FullName; }
static class IntrospectionExtensions { static TypeInfo GetTypeInfo(this Type t); }
static class CustomAttributeExtensions { static T GetCustomAttribute<T>(this object on, params bool[] a); static IEnumerable<T> GetCustomAttributes<T>(this object on, params bool[] a); }

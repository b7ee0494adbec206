using System.Collections.Generic;
using System.Reflection;
namespace System.Linq.Expressions;

class Expression { Type Type; static Expression<T> Lambda<T>(params object[] a); static LambdaExpression Lambda(params object[] a); }
class LambdaExpression : Expression { Expression Body; IReadOnlyList<ParameterExpression> Parameters; Type ReturnType; Delegate Compile(); }
// A lambda converts to the tree of any delegate type that it converts to.
sealed class Expression<T> : LambdaExpression { T __call; T Compile(); }
class ParameterExpression : Expression { string Name; }
class MemberExpression : Expression { MemberInfo Member; Expression Expression; }
class UnaryExpression : Expression { Expression Operand; }
class BinaryExpression : Expression { Expression Left, Right; }
class ConstantExpression : Expression { object Value; }
class MethodCallExpression : Expression { MethodInfo Method; Expression Object; IReadOnlyList<Expression> Arguments; }

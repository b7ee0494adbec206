global using Shop.Hidden;

namespace Shop.Text
{
    public static class Words { public static void Shout(this string text) {} public static void Print() {} }
}
namespace Shop.Hidden { public class Tax { public static void Add() {} } }
namespace Shop.Rates { public class Tax { public static void Add() {} } }
namespace Shop { public class Price { public static void Round() {} } }

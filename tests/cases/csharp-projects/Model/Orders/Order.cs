namespace Shop.Orders;

public partial class Order
{
    public void Pay() => Record(1); // calls: Model/Orders/Order.Audit.cs::Order.Record; never: Model/Orders/Order.cs::Order.Record
    public void Record(object any) {}
}
public class Price { public static void Round() {} }

namespace Shop.Orders;

public partial class Order { public void Pay() {} }

namespace Shop.Orders;

partial class Order { void Record(int amount) {} }

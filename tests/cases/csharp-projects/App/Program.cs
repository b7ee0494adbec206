var orders = new List<Order> { new() }; // calls: Model/Orders/Order.cs::Order
orders.First().Pay(); // calls: Model/Orders/Order.cs::Order.Pay; never: Other/Order.cs::Order.Pay
"a".Shout(); // calls: Model/Text.cs::Words.Shout
Print(); // calls: Model/Text.cs::Words.Print
Levy.Add(); // calls: Model/Text.cs::Tax#2.Add
Price.Round(); // calls: Model/Orders/Order.cs::Price.Round
Clock.Tick(); // calls: Shared/Clock.cs::Clock.Tick
Console.WriteLine(); // external: System.Console.WriteLine
System.IO.File.Delete("a"); // external: System.IO.File.Delete

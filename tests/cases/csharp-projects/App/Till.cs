namespace Shop.App
{
    using Rates;

    class Till
    {
        void Close()
        {
            Price.Round(); // calls: Model/Text.cs::Price.Round; never: Model/Orders/Order.cs::Price.Round
            Orders.Price.Round(); // calls: Model/Orders/Order.cs::Price.Round
            global::Shop.Hidden.Tax.Add(); // calls: Model/Text.cs::Tax.Add
            Tax.Add(); // calls: Model/Text.cs::Tax#2.Add; never: Model/Text.cs::Tax.Add
        }
    }
}

global using Shop.Orders;
global using static Shop.Text.Words;
global using Levy = Shop.Rates.Tax;

using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Threading.Tasks;

namespace Shop;

class Animal { public void Feed(int grams) {} public virtual void Call(int times) {} public virtual void Rest() {} }
class Dog : Animal { public void Feed(long grams) {} public override void Call(int times) {} public new void Rest() {} }
struct Money { public static implicit operator Money(int cents) => default; public void Round() {} public static Money operator +(Money a, Money b) => a; }
interface IReader { void Read(); }
class Disk : IReader { public void Read() {} void IReader.Read() {} }
record Pair(int First, int Second) { public Pair(string both) : this(0, 0) {} } // calls: A.cs::Pair.Pair(int,int)
class Box { public void Open() {} }
class Box<T> { public void Open() {} }

class A
{
    void Pass(int n) {}
    void Pass(ref int n) {}
    void Pass(out string s) => s = "";
    void Take<T>(T any) {}
    void Take(Animal animal) {}
    void Log(object one) {}
    void Log(params string[] many) {}
    void Pay(Money money) {}
    void Pay(string voucher) {}
    void Pay(A payer) {}
    void Pay(DateTime day) {}
    string Describe(Dog dog) => "";
    public override bool Equals(object other) => false;
    void Many<T>(T one) {}
    void Many(params IEnumerable<Dog> dogs) {}
    void Find<T>(out T any) => any = default;
    void Find(out Dog dog) => dog = null;
    void Hold(Money money) {}
    void Hold(Money? money) {}
    void Sum(List<int> numbers) {}
    void Sum(List<string> words) {}
    void Make() {}
    void Make<T>() {}
    void Run(Action step) {}
    void Run(Func<Task> step) {}
    void Pick(Func<Dog, bool> test) {}
    void Pick(Func<Dog, string> name) {}
    void Pick(string name) {}
    void Named(int first = 0, string second = "") {}
    void Named(bool third) {}
    void Press(char key) {}
    void Press(ConsoleKey key) {}
    void Tree(Expression<Action<Dog>> tree) {}
    void Only<T>(T value) where T : struct {}
    void Only(object value) {}

    void Main(Dog dog, Animal animal, Money? maybe, Disk disk, IReader reader)
    {
        int n = 1;
        Pass(n); // calls: A.cs::A.Pass(int); never: A.cs::A.Pass(int&)
        Pass(ref n); // calls: A.cs::A.Pass(int&)
        Pass(out var text); // calls: A.cs::A.Pass(string&)
        Pay(text); // calls: A.cs::A.Pay(string)
        Pay(5); // calls: A.cs::A.Pay(Money)
        Take(dog); // calls: A.cs::A.Take<T>(T); never: A.cs::A.Take(Animal)
        Take(animal); // calls: A.cs::A.Take(Animal)
        Log("a"); // calls: A.cs::A.Log(string[])
        Log(1); // calls: A.cs::A.Log(object)
        Hold(maybe); // calls: A.cs::A.Hold(Money?)
        Hold(maybe.Value); // calls: A.cs::A.Hold(Money)
        maybe?.Round(); // calls: A.cs::Money.Round
        (maybe.Value + 1).Round(); // calls: A.cs::Money.Round; possible: A.cs::Money.operator+
        Sum(new List<string>()); // calls: A.cs::A.Sum(List<string>)
        Pay(this); // calls: A.cs::A.Pay(A)
        Pick(Describe); // calls: A.cs::A.Pick(Func<Dog,string>)
        if (DateTime.TryParse(text, null, out var day) && day.Kind is DateTimeKind.Utc) Pay(day); // calls: A.cs::A.Pay(DateTime)
        Equals(dog, animal); // external: System.Object.Equals; never: A.cs::A.Equals
        Many([dog]); // calls: A.cs::A.Many(IEnumerable<Dog>)
        Many(new List<Dog>().Select(each => each)); // calls: A.cs::A.Many(IEnumerable<Dog>)
        Find(out var found); // calls: A.cs::A.Find(Dog&)
        Make(); // calls: A.cs::A.Make()
        Make<int>(); // calls: A.cs::A.Make<T>()
        Run(() => Make()); // calls: A.cs::A.Run(Action)
        Run(async () => await Task.Delay(1)); // calls: A.cs::A.Run(Func<Task>)
        Pick(each => each.ToString()); // calls: A.cs::A.Pick(Func<Dog,string>)
        Pick(each => each != null); // calls: A.cs::A.Pick(Func<Dog,bool>)
        Named(second: "b"); // calls: A.cs::A.Named(int,string)
        Press(ConsoleKey.Enter); // calls: A.cs::A.Press(ConsoleKey)
        Tree(each => each.Call(1)); // calls: A.cs::Dog.Call
        Only(dog); // calls: A.cs::A.Only(object)
        dog.Feed(1); // calls: A.cs::Dog.Feed; never: A.cs::Animal.Feed
        animal.Call(1); // calls: A.cs::Animal.Call; possible: A.cs::Dog.Call
        dog.Rest(); // calls: A.cs::Dog.Rest
        disk.Read(); // calls: A.cs::Disk.Read(); never: A.cs::Disk.Read()#IReader
        reader.Read(); // calls: A.cs::IReader.Read; possible: A.cs::Disk.Read()#IReader
        new Box().Open(); // calls: A.cs::Box.Open
        new Box<int>().Open(); // calls: A.cs::Box<T>.Open
        Action<Money> method = Pay; // references: A.cs::A.Pay(Money)
    }
}

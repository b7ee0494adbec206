package Model.Sub;

public class Page {
    public static void print() {}
}

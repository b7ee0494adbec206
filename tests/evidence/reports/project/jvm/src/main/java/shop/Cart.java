package shop;

public class Cart {
    public static int total(int n) {
        if (n > 9) {
            return idle() + briefIdle();
        }
        return brief();
    }

    static int brief() { return 1; }

    static int briefIdle() { return 2; }

    static int idle() {
        return 3;
    }
}

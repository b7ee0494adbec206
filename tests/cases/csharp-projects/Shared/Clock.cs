static class Clock { public static void Tick() {} }

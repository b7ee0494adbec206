package org.sample.text;

public class Lines {
    public static String trim(String text) {
        return text;
    }

    public static String wrap(String text) {
        return text;
    }
}

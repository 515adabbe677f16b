// tools/run explore --expect=examples/threads/Tickets.txt examples/threads/Tickets.java
public class Tickets {
    static int left = 1, sold = 0;

    static synchronized boolean isAvailable() { return left > 0; }

    static synchronized void sell() {
        left--;
        sold++;
    }

    static void buy() {
        if (isAvailable()) sell();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(Tickets::buy);
        other.start();
        buy();
        other.join();
        System.out.println("sold " + sold);
    }
}

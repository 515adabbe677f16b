/** Makes about as many events as it is asked for: each round allocates an object, biases it, enters it and leaves it. */
public class Events {
    static final int EVENTS_IN_A_ROUND = 4;

    int visits;

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]) / EVENTS_IN_A_ROUND;
        int visits = 0;
        for (int round = 0; round < rounds; round++) {
            Events fresh = new Events();
            synchronized (fresh) {
                visits += ++fresh.visits;
            }
        }
        System.out.println(visits == rounds ? "every object was visited" : "some were missed");
    }
}

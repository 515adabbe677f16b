import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Simulates a clinic event by event: patients arrive, queue at each ward that they need, and go home. */
public class Clinic {
    static final int ROUNDS = 90_000;

    enum Ward {
        RECEPTION(2, 14), DOCTOR(5, 40), X_RAY(1, 22), PHARMACY(2, 20);

        final int staff;
        final int longestVisit;

        Ward(int staff, int longestVisit) {
            this.staff = staff;
            this.longestVisit = longestVisit;
        }
    }

    enum Urgency { ROUTINE, SOON, EMERGENCY }

    record Patient(int id, long arrived, Urgency urgency, Set<Ward> needs) {}

    sealed interface Event permits Arrival, Finished, Census {}

    record Arrival(int id) implements Event {}

    record Finished(Patient patient, Ward ward) implements Event {}

    record Census() implements Event {}

    record Scheduled(long time, long sequence, Event event) {}

    static final class Station {
        private final Deque<Patient> waiting = new ArrayDeque<>();
        private int busy;
        private long workedMinutes;
    }

    private final Random random = new Random(19);
    private final PriorityQueue<Scheduled> agenda =
            new PriorityQueue<>(Comparator.comparingLong(Scheduled::time).thenComparingLong(Scheduled::sequence));
    private final Map<Ward, Station> stations = new EnumMap<>(Ward.class);
    private final Map<Urgency, Long> minutesSpent = new EnumMap<>(Urgency.class);
    private final NavigableMap<Long, Integer> stays = new TreeMap<>();
    private long now, sequence;
    private int longestQueue;

    private void schedule(int delay, Event event) {
        agenda.add(new Scheduled(now + delay, sequence++, event));
    }

    private void begin(Patient patient, Ward ward) {
        int minutes = 1 + random.nextInt(ward.longestVisit);
        Station station = stations.get(ward);
        station.busy++;
        station.workedMinutes += minutes;
        schedule(minutes, new Finished(patient, ward));
    }

    private void sendOn(Patient patient) {
        if (patient.needs().isEmpty()) {
            long stay = now - patient.arrived();
            stays.merge(stay, 1, Integer::sum);
            minutesSpent.put(patient.urgency(), minutesSpent.getOrDefault(patient.urgency(), 0L) + stay);
            return;
        }
        Ward ward = patient.needs().iterator().next();
        Station station = stations.computeIfAbsent(ward, w -> new Station());
        if (station.busy < ward.staff) {
            begin(patient, ward);
            return;
        }
        switch (patient.urgency()) {
            case EMERGENCY -> station.waiting.addFirst(patient);
            case SOON, ROUTINE -> station.waiting.addLast(patient);
        }
    }

    private void handle(Event event) {
        if (event instanceof Arrival arrival) {
            Set<Ward> needs = EnumSet.of(Ward.RECEPTION, Ward.DOCTOR);
            if (random.nextInt(3) == 0) needs.add(Ward.X_RAY);
            if (random.nextBoolean()) needs.add(Ward.PHARMACY);
            sendOn(new Patient(arrival.id(), now, Urgency.values()[random.nextInt(3)], needs));
            if (arrival.id() < ROUNDS) schedule(random.nextInt(11), new Arrival(arrival.id() + 1));
        } else if (event instanceof Finished finished) {
            Station station = stations.get(finished.ward());
            station.busy--;
            if (!station.waiting.isEmpty()) begin(station.waiting.removeFirst(), finished.ward());
            finished.patient().needs().remove(finished.ward());
            sendOn(finished.patient());
        } else if (!agenda.isEmpty()) {
            for (Map.Entry<Ward, Station> entry : stations.entrySet()) {
                longestQueue = Math.max(longestQueue, entry.getValue().waiting.size());
            }
            schedule(30, event);
        }
    }

    public static void main(String[] args) {
        var clinic = new Clinic();
        clinic.schedule(0, new Arrival(1));
        clinic.schedule(30, new Census());
        while (!clinic.agenda.isEmpty()) {
            Scheduled next = clinic.agenda.poll();
            clinic.now = next.time();
            clinic.handle(next.event());
        }
        int slow = clinic.stays.tailMap(120L).values().stream().mapToInt(Integer::intValue).sum();
        System.out.println(clinic.minutesSpent + ", " + slow + " slow, longest queue " + clinic.longestQueue
                + ", doctors worked " + clinic.stations.get(Ward.DOCTOR).workedMinutes);
    }
}

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Book-keeping: parses a year's invoices, adds tax and interest on late payments, and writes a report. */
public class Ledger {
    static final int ROUNDS = 27;
    private static final Pattern LINE =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)\\s+([A-Za-z ]+);\\s*(\\w+);\\s*(-?\\d+\\.\\d{2})");
    private static final BigDecimal DAILY_INTEREST = new BigDecimal("0.00022");
    private static final Map<String, BigDecimal> TAX =
            Map.of("goods", new BigDecimal("0.20"), "food", new BigDecimal("0.055"), "travel", new BigDecimal("0.10"));
    private static final List<String> CUSTOMERS =
            List.of("Alder and Sons", "Birch Books", "Cedar Cafe", "Damson Dairy", "Elm Electric", "Fir Freight");
    private static final List<String> CATEGORIES = List.of("goods", "food", "travel", "postage");

    record Invoice(LocalDate date, String customer, String category, BigDecimal net) {
        static Optional<Invoice> parse(String line) {
            Matcher m = LINE.matcher(line.trim());
            if (!m.matches()) {
                return Optional.empty();
            }
            return Optional.of(new Invoice(LocalDate.parse(m.group(1)), m.group(2),
                    m.group(3).toLowerCase(Locale.ROOT), new BigDecimal(m.group(4))));
        }

        BigDecimal gross() {
            BigDecimal tax = Optional.ofNullable(TAX.get(category)).map(net::multiply).orElse(BigDecimal.ZERO);
            return net.add(tax).setScale(2, RoundingMode.HALF_EVEN);
        }

        LocalDate due() {
            LocalDate due = date.plusDays(30);
            while (due.getDayOfWeek() == DayOfWeek.SATURDAY || due.getDayOfWeek() == DayOfWeek.SUNDAY) {
                due = due.plusDays(1);
            }
            return due;
        }

        BigDecimal interest(LocalDate today) {
            return gross().multiply(DAILY_INTEREST).multiply(BigDecimal.valueOf(ChronoUnit.DAYS.between(due(), today)))
                    .setScale(2, RoundingMode.HALF_UP);
        }
    }

    static String journal(Random random, int year) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 600; i++) {
            if (i % 50 == 0) {
                text.append("# page ").append(i / 50 + 1).append('\n');
            }
            text.append(LocalDate.ofYearDay(year, 1 + random.nextInt(365))).append("  ")
                    .append(CUSTOMERS.get(random.nextInt(CUSTOMERS.size()))).append("; ")
                    .append(CATEGORIES.get(random.nextInt(CATEGORIES.size())).toUpperCase(Locale.ROOT)).append("; ")
                    .append(BigDecimal.valueOf(random.nextInt(500_000) - 20_000, 2)).append('\n');
        }
        return text.toString();
    }

    static String report(List<Invoice> invoices, LocalDate today) {
        List<String> lines = new ArrayList<>();
        Map<YearMonth, BigDecimal> monthly = invoices.stream().collect(Collectors.groupingBy(
                invoice -> YearMonth.from(invoice.date()), TreeMap::new,
                Collectors.reducing(BigDecimal.ZERO, Invoice::gross, BigDecimal::add)));
        monthly.forEach((month, total) -> lines.add(String.format("%s %12s", month, total.toPlainString())));

        for (String customer : CUSTOMERS) {
            List<Invoice> overdue = invoices.stream()
                    .filter(invoice -> invoice.customer().equals(customer))
                    .filter(invoice -> invoice.net().signum() > 0 && invoice.due().isBefore(today))
                    .sorted(Comparator.comparing(Invoice::date).reversed())
                    .toList();
            BigDecimal interest = overdue.stream().map(invoice -> invoice.interest(today))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            String latest = overdue.stream().limit(3).map(invoice -> invoice.date().toString())
                    .collect(Collectors.joining(", ", "[", "]"));
            lines.add(customer.replaceAll("\\s+", "_") + " owes " + interest + " on " + latest);
        }
        invoices.stream().max(Comparator.comparing(Invoice::net))
                .ifPresent(largest -> lines.add("largest: " + largest.customer() + " " + largest.net()));
        return String.join("\n", lines);
    }

    public static void main(String[] args) {
        Random random = new Random(1494);
        long checksum = 0;
        for (int year = 2000; year < 2000 + ROUNDS; year++) {
            List<Invoice> invoices = journal(random, year).lines().map(Invoice::parse).flatMap(Optional::stream)
                    .collect(Collectors.toList());
            checksum = checksum * 31 + invoices.size() + report(invoices, LocalDate.of(year, 12, 31)).hashCode();
        }
        System.out.println("reports " + checksum);
    }
}

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Shuffles and deals five-card poker to a table of players, ranks their hands and counts the winners. */
public class Poker {
    static final int ROUNDS = 11_000;
    static final int PLAYERS = 6;

    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    enum Rank { TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE }

    enum Category { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH }

    static class Card implements Comparable<Card> {
        private final Rank rank;
        private final Suit suit;

        Card(Rank rank, Suit suit) {
            this.rank = rank;
            this.suit = suit;
        }

        Rank getRank() { return rank; }

        Suit getSuit() { return suit; }

        @Override
        public int compareTo(Card other) {
            return rank.compareTo(other.getRank());
        }
    }

    static class Deck {
        private final List<Card> cards = new ArrayList<>();

        Deck(Random random) {
            for (Suit suit : Suit.values()) {
                for (Rank rank : Rank.values()) {
                    cards.add(new Card(rank, suit));
                }
            }
            Collections.shuffle(cards, random);
        }

        Card deal() {
            return cards.remove(cards.size() - 1);
        }
    }

    static class Hand implements Comparable<Hand> {
        private final List<Card> cards = new ArrayList<>();
        /** Each rank once, the most frequent first and then the highest. */
        private final List<Rank> ranks;
        private final Category category;

        Hand(Deck deck) {
            while (cards.size() < 5) {
                cards.add(deck.deal());
            }
            cards.sort(Collections.reverseOrder());
            Map<Rank, Integer> counts = new LinkedHashMap<>();
            for (Card card : cards) {
                counts.put(card.getRank(), counts.getOrDefault(card.getRank(), 0) + 1);
            }
            ranks = new ArrayList<>(counts.keySet());
            ranks.sort((a, b) -> counts.get(b) - counts.get(a));
            if (ranks.size() == 5 && ranks.get(0) == Rank.ACE && ranks.get(1) == Rank.FIVE) {
                Collections.rotate(ranks, -1);
            }
            category = classify(counts.get(ranks.get(0)));
        }

        private boolean isFlush() {
            for (Card card : cards) {
                if (card.getSuit() != cards.get(0).getSuit()) {
                    return false;
                }
            }
            return true;
        }

        private boolean isStraight() {
            return ranks.get(4) == Rank.ACE || ranks.get(0).ordinal() - ranks.get(4).ordinal() == 4;
        }

        private Category classify(int mostOfOneRank) {
            switch (ranks.size()) {
                case 2:
                    return mostOfOneRank == 4 ? Category.QUADS : Category.FULL_HOUSE;
                case 3:
                    return mostOfOneRank == 3 ? Category.TRIPS : Category.TWO_PAIR;
                case 4:
                    return Category.PAIR;
                default:
                    if (isStraight()) {
                        return isFlush() ? Category.STRAIGHT_FLUSH : Category.STRAIGHT;
                    }
                    return isFlush() ? Category.FLUSH : Category.HIGH_CARD;
            }
        }

        @Override
        public int compareTo(Hand other) {
            int result = category.compareTo(other.category);
            for (int i = 0; result == 0 && i < ranks.size(); i++) {
                result = ranks.get(i).compareTo(other.ranks.get(i));
            }
            return result;
        }
    }

    public static void main(String[] args) {
        Random random = new Random(52);
        int[] wins = new int[PLAYERS];
        int[] dealt = new int[Category.values().length];
        for (int game = 0; game < ROUNDS; game++) {
            Deck deck = new Deck(random);
            List<Hand> table = new ArrayList<>();
            for (int player = 0; player < PLAYERS; player++) {
                Hand hand = new Hand(deck);
                dealt[hand.category.ordinal()]++;
                table.add(hand);
            }
            wins[table.indexOf(Collections.max(table))]++;
        }
        System.out.println("wins " + Arrays.toString(wins) + ", hands " + Arrays.toString(dealt));
    }
}

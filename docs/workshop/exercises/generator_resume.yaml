task: Write the resume function of a generator
number: 17
written-as: state-machine
sanitize: true
keep:
  - |
    Numbers factors(int n) { return Numbers{new Frame{.n = n}}; }
  - |
    void print_next(const char* name, Numbers& numbers) {
        if (numbers.next())
            std::printf("%s has the factor %d\n", name, numbers.value());
        else
            std::printf("%s has no more\n", name);
    }
  - |
    int main() {
        Numbers first = factors(84);
        Numbers second = factors(25);
        for (int round = 0; round < 5; ++round) {
            print_next("84", first);
            print_next("25", second);
        }
    }

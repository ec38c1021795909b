# shellcheck shell=bash
# The verbs of ./dev that run the C suites and examples in an instrumented build.
: "${root:?}" "${build:?}"

# check_c_suites NAME CONFIGURE_ARGUMENT... builds only what those need, in build/NAME. With
# only_threads set, it runs just the suites of the launcher and the checker.
check_c_suites() {
    local name=$1 folder=$build/$1 programs scripts=tests/blockdim/unforked.sh status=0
    shift
    configure_variant "$name" --disable-static ${CI:+--enable-werror} CPPFLAGS=-DUNROLLED= "$@"
    # These two spend their time in the C++ compiler, on programs that are not instrumented.
    # shellcheck disable=SC2016 # for make to expand
    local list='list: ; @echo $(filter-out tests/compat/% tests/programs/%,$(filter %/suite,$(TESTS))) $(examples)'
    programs="$(make -s -C "$folder" --eval "$list" list | tail -n 1) tests/hosts/soak"
    if [[ -n ${only_threads:-} ]]; then
        programs='tests/blockdim/suite tests/check/suite tests/hosts/soak'
    elif [[ $name == *asan ]]; then
        scripts+=' tests/compat/calls.sh tests/compat/shortcuts.sh'
    fi
    # shellcheck disable=SC2086 # several words
    quietly "Building build/$name" make -C "$folder" -j"$(nproc)" $programs libasccpu.la \
        compat/include/kernel_operator.h
    find "$folder" -name '*.trs' -delete
    VERBOSE=1 CK_TIMEOUT_MULTIPLIER=5 make -C "$folder" -s -j"$(nproc)" check-TESTS \
        check_PROGRAMS="$programs" TESTS="$programs $scripts" || status=$?
    "$root/scripts/count-tests.sh" "$folder"
    return "$status"
}

# gcc has no TSan variant: TSan cannot see how libgomp orders threads, and Archer shows it libomp's.
verb_sanitize() {
    local variants=("$@") variant flags
    local common='-O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all'
    (($#)) || variants=(clang-asan gcc-asan clang-tsan)
    # The tests ask for more memory than there is, and start threads after fork. The leak check can
    # crash if it guesses where glibc keeps the thread-locals of a library that dlopen loaded.
    local asan_options=allocator_may_return_null=1:intercept_tls_get_addr=0
    export TSAN_OPTIONS=allocator_may_return_null=1:die_after_fork=0:ignore_noninstrumented_modules=1
    TSAN_OPTIONS+=:atexit_sleep_ms=0:report_thread_leaks=0 # libomp's, in a forked child
    export UBSAN_OPTIONS=print_stacktrace=1
    for variant in "${variants[@]}"; do
        local only_threads=
        [[ $variant != threads ]] || only_threads=1 variant=clang-tsan
        export LSAN_OPTIONS='' ASAN_OPTIONS=$asan_options
        case $variant in
        clang-asan)
            flags="$common -fsanitize=address,undefined"
            # Not for gcc, whose stand-in frames lack the alignment that AVX-512 needs.
            ASAN_OPTIONS+=:detect_stack_use_after_return=1
            LSAN_OPTIONS=suppressions=$root/scripts/libomp-leaks.txt:malloc_context_size=2
            LSAN_OPTIONS+=:print_suppressions=0
            ;;
        gcc-asan) flags="$common -fsanitize=address,undefined" ;;
        clang-tsan) flags="$common -fsanitize=thread" ;;
        *)
            echo "'$variant' is not clang-asan, gcc-asan, clang-tsan or threads" >&2
            return 2
            ;;
        esac
        if [[ $variant == clang-* ]]; then
            need_packages clang libclang-rt-dev libomp-dev
            flags+=' -Wno-pass-failed' # instrumented loops are not vectorised
        fi
        check_c_suites "$variant" CC="${variant%-*}" CFLAGS="$flags"
    done
}

# The library's lines only. A line of a SIMD source counts once, and as run if any ISA ran it.
verb_coverage() {
    local folder=$build/coverage
    need_python_packages coverage
    [[ ! -d $folder ]] || find "$folder" -name '*.gcda' -delete
    check_c_suites coverage CC=gcc CFLAGS='-O1 -g1 --coverage -fprofile-update=atomic'
    rm -f "$folder"/*conftest.gc* # configure's, whose source is gone
    mkdir -p "$folder/html"
    (cd "$root" && "$build/venv-coverage/bin/gcovr" --filter '(runtime|tiling|checker|blockdim|ops|device)/' \
        --merge-mode-functions merge-use-line-min --fail-under-line 90 \
        --html-details "$folder/html/index.html" --txt - "$folder")
    echo "Line by line: $folder/html/index.html"
}

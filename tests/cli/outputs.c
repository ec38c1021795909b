#include "cli/files/drafts.h"
#include "cli/progress.h"
#include "runtime/core/sanitizers.h"
#include "tests/cli/shell.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void enter_with_old_output(void)
{
    shell_enter();
    expect_output("printf '0\\n1\\n3\\n' >in; echo old >s0.npy", 0, "");
}

static void expect_old_output(const char *other_files)
{
    char listing[128];
    snprintf(listing, sizeof listing, "old\nin\ns0.npy\n%s", other_files);
    expect_output("cat s0.npy; LC_ALL=C ls -A", 0, listing);
}

TEST(a_result_too_large_for_the_disk_is_refused_at_once)
{
    enter_with_old_output();
    const asc_tensor x = asc_tensor_make(NULL, ASC_FLOAT32, 2, (int64_t[]){1000000000, 0});
    save_tensor("in", &x);
    expect_mention("asccpu pdist in -o s0.npy", 1,
                   "not enough disk space for s0.npy: the result takes 1.73 EiB");
    expect_mention("asccpu pdist in -o d.csv", 1, "takes at least");
    expect_old_output("");
}

/* Text is longer than the bound that is checked beforehand, so this fails halfway. */
/* TSan cannot start under a limit on file size. */
TEST_EACH(a_failed_write_leaves_the_old_file, !WITH_TSAN)
{
    enter_with_old_output();
    expect_mention("seq 1000 1000 30000 >in; ulimit -f 2; asccpu pdist in --format csv -o s0.npy",
                   1, "File too large");
    expect_old_output("");
}

TEST(split_writes_no_part_if_a_later_one_fails)
{
    enter_with_old_output();
    expect_mention("mkdir s2.npy; asccpu split in --sections 3 -o s", 1, "s2.npy: Is a directory");
    expect_old_output("s2.npy\n");
}

static const int endings[] = {SIGINT, SIGTERM, SIGHUP};

/* Nobody reads the pipe, so the command waits there with its first part drafted. */
TEST_EACH(a_signal_leaves_the_old_file_and_no_litter, COUNT_OF(endings))
{
    enter_with_old_output();
    ck_assert_int_eq(mkfifo("s1.npy", 0600), 0);
    const pid_t process = shell_start("exec asccpu split in --sections 2 -o s");
    glob_t drafts;
    while (glob(".asccpu-*", 0, NULL, &drafts) != 0)
        usleep(1000);
    globfree(&drafts);
    kill(process, endings[each]);
    ck_assert_int_eq(shell_wait(process).status, 128 + endings[each]);
    expect_old_output("s1.npy\n");
}

TEST(drafts_that_are_in_place_are_taken_back_if_another_cannot_be)
{
    static const char *const paths[] = {"older", "a", "s0.npy", "newer"};
    enter_with_old_output();
    for (int i = 0; i < COUNT_OF(paths); i++) {
        int descriptor;
        ck_assert_int_eq(cli_draft_open(paths[i], &descriptor), CLI_DONE);
        ck_assert_int_eq(cli_draft_keep(descriptor), CLI_DONE);
        close(descriptor);
    }
    ck_assert_int_eq(mkdir("a", 0700), 0);
    ck_assert_int_eq(cli_drafts_finish(CLI_DONE), CLI_FAILED);
    ck_assert_int_eq(rmdir("a"), 0);
    expect_old_output("");
}

TEST(a_replaced_file_keeps_its_mode_and_its_links)
{
    enter_with_old_output();
    expect_output("chmod 640 s0.npy; mkdir d; ln -s ../s0.npy d/link; asccpu pdist in -o d/link; "
                  "stat -c %a s0.npy; cat s0.npy; readlink d/link",
                  0, "640\n1\n3\n2\n../s0.npy\n");
    expect_output("umask 027; asccpu pdist in -o new; stat -c %a new", 0, "640\n");
    expect_output("asccpu split in --sections 1 -o s; asccpu split in --sections 2 -o s; "
                  "asccpu split in --sections 2 -o s; LC_ALL=C ls -A",
                  0, "d\nin\nnew\ns0.npy\ns1.npy\n");
}

TEST(a_pipe_is_written_to_and_not_replaced)
{
    enter_with_old_output();
    expect_output("mkfifo pipe; asccpu pdist in -o pipe & cat pipe; wait; test -p pipe", 0,
                  "1\n3\n2\n");
}

TEST(progress_shows_the_time_left_on_a_terminal_only)
{
    const int nowhere = open("/dev/null", O_WRONLY), terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && unlockpt(terminal) == 0);
    dup2(nowhere, STDERR_FILENO);
    ck_assert(!cli_progress_start(nowhere).enabled);
    dup2(open(ptsname(terminal), O_WRONLY | O_NOCTTY), STDERR_FILENO);
    ck_assert(!cli_progress_start(STDERR_FILENO).enabled);

    cli_progress progress = cli_progress_start(nowhere);
    progress.last_drawn = progress.started -= 2000;
    cli_progress_update(&progress, 1, 4);
    char shown[128] = "";
    ck_assert_int_gt(read(terminal, shown, sizeof shown - 1), 0);
    EXPECT(strstr(shown, "[#######  ") && strstr(shown, "25%  1:40:"), "%s", shown);
}

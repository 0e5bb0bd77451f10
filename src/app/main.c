#include "app/application.h"
#include "base/process.h"

int main(int argc, char **argv)
{
    gr_process_init();

    g_autoptr(GApplication) application = gr_application_new(G_APPLICATION_DEFAULT_FLAGS);
    return g_application_run(application, argc, argv);
}

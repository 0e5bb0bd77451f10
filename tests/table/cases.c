/* Small files, each with the table that a person would read from it. */
#include "reading.h"

typedef struct {
    const char *name, *text, *table;
    const char *note;  /* part of a note that must be given */
    const char *doubt; /* part of the first doubt; without it there must be none */
    const char *options;
} Case;

#define XY "x:N=1|2|3\ny:N=4.5|7|5.5"
#define CASE(title, file, ...)                                                                     \
    {                                                                                              \
        .name = title, .text = file, .table = __VA_ARGS__                                          \
    }

// clang-format off
static const Case separators[] = {
    CASE("tab", "x\ty\n1\t4.5\n2\t7\n3\t5.5\n", XY),
    CASE("bar", "x|y\r1|4.5\r2|7\r3|5.5", XY),
    CASE("spaces", "  x   y\n  1 \t4.5\n  2   7 \n  3   5.5\n", XY),
    CASE("announced", "sep=;\nx;y\n1;4,5\n2;7\n3;5,5\n", XY),
    CASE("markdown", "```\n| x | y |\n|---|--:|\n| 1 | 4.5 |\n| 2 | 7 |\n| 3 | 5.5 |\n```\n", XY),
    CASE("single-quotes", "'n','x'\n'a, b',1\n'c',2\n", "n:C=a, b|c\nx:N=1|2"),
    CASE("apostrophes", "n,x\nO'Neil,1\n't Hart,2\n", "n:C=O'Neil|'t Hart\nx:N=1|2"),
    CASE("inches", "n,x\n5\" pipe,1\n\"Big\" Joe,2\n", "n:C=5\" pipe|\"Big\" Joe\nx:N=1|2"),
    CASE("spaced-names", "Site name, Total cost\nNorth end,\" 1,234 \"\nSouth end,\" 2,500 \"\n",
         "Site name:C=North end|South end\nTotal cost:N=1234|2500", .note = "separates thousands"),
    CASE("commas-in-cells", "n;x\na, b, c;1\nd, e, f;2\n", "n:C=a, b, c|d, e, f\nx:N=1|2"),
    CASE("commas-without-header", "1,5;2,5\n3,5;4,25\n", "Column 1:N=1.5|3.5\nColumn 2:N=2.5|4.25"),
    CASE("one-column-of-commas", "x\n1,5\n2,25\n3,5\n", "x:N=1.5|2.25|3.5"),
    CASE("one-column-of-times", "When\n2024-01-31 10:00\n2024-02-01 11:30\n",
         "When:T=2024-01-31T10:00:00|2024-02-01T11:30:00"),
    CASE("one-column-of-names", "Full name\nAnn Lee\nBo Ek\n", "Full name:C=Ann Lee|Bo Ek"),
    CASE("one-column-of-labels", "id\nSubject 1\nSubject 2\n", "id:C=Subject 1|Subject 2"),
    CASE("one-column-with-gap", "x\n1\n\"\"\n3\n", "x:N=1||3"),
    CASE("two-columns-or-one", "1,5\n2,25\n3,5\n", "Column 1:N=1|2|3\nColumn 2:N=5|25|5",
         .doubt = "--separator"),
    CASE("settled", "1,5\n2,25\n", "Column 1:N=1.5|2.25", .options = "separator=none"),
    CASE("pasted", "Site\tNote\tCost\r\nA\t\"two\nlines\"\t1 200,50 €\r\nB\t\t7,00 €\r\n",
         "Site:C=A|B\nNote:C=two\nlines|\nCost[€]:N=1200.5|7"),
    {0},
};

static const Case headers[] = {
    CASE("none", "1,4.5\n2,7\n3,5.5\n", "Column 1:N=1|2|3\nColumn 2:N=4.5|7|5.5", .note = "no header"),
    CASE("title", "My results\n\nx,y\n1,4.5\n2,7\n3,5.5\n", XY, .note = "above the table"),
    CASE("padded-title", "My results,\n,\nx,y\n1,4.5\n2,7\n3,5.5\n", XY),
    CASE("details", "Author,Ann\nVersion,2\n\nx,y\n1,4.5\n2,7\n3,5.5\n", XY),
    CASE("details-or-rows", "n,x\na,1\n\nc,oops\nd,2\ne,3\nf,4\n", "c:C=d|e|f\noops:N=2|3|4", .doubt = "--first-line"),
    CASE("details-without-gap", "Author:,Ann\nx,y\n1,4.5\n2,7\n3,5.5\n", XY),
    CASE("comments", "# a \"note, with\n#\nx,y\n1,4.5\n# more\n2,7\n#9,9\n3,5.5\n", XY),
    CASE("commented", "# made by a script\n# x y\n1 4.5\n2 7\n3 5.5\n", XY),
    CASE("hash-name", "#,y\n1,2\n2,5\n", "#:N=1|2\ny:N=2|5"),
    CASE("groups", "Size,,Time\nw,h,t\n1,2,4\n4,5,9\n", "w:N=1|4\nh:N=2|5\nt:N=4|9"),
    CASE("units", "n,x,y\n,kg,[m/s]\na,1,2\nb,3,4\n", "n:C=a|b\nx[kg]:N=1|3\ny[m/s]:N=2|4", .note = "units"),
    CASE("no-units", "x,y\n-,-\n1,4.5\n2,7\n3,5.5\n", XY, .note = "units"),
    CASE("not-units", "n,x\na,oops\nb,3\nc,4\nd,5\n", "n:C=a|b|c|d\nx:N=|3|4|5", .note = "“oops” on line 2"),
    CASE("row-names", "\"x\" \"y\"\n\"a\" 1 2\n\"b\" 3 5\n", "Column 1:C=a|b\nx:N=1|3\ny:N=2|5"),
    CASE("row-names-and-one", "\"x\"\n\"a\" 1\n\"b\" 3\n", "Column 1:C=a|b\nx:N=1|3"),
    CASE("trailing-separator", "x,y\n1,4.5,\n2,7,\n3,5.5,\n", XY),
    CASE("repeated-names", "a,a,,a 2,a\n1,2,3,5,8\n", "a:N=1\na 3:N=2\nColumn 3:N=3\na 2:N=5\na 4:N=8"),
    CASE("name-on-two-lines", "\"Mass\n(kg)\",y\n1,2\n", "Mass (kg):N=1\ny:N=2"),
    CASE("years", "Land,2019,2020\nA,5,3\nB,6,2\n", "Land:C=A|B\n2019:N=5|6\n2020:N=3|2"),
    CASE("numbered", "0,1,2\n5.5,3,1\n6,2,7\n", "0:N=5.5|6\n1:N=3|2\n2:N=1|7"),
    CASE("wavelengths", "s,400.5,402.1,404.7\na,1,2,1\nb,3,1,4\n", "s:C=a|b\n400.5:N=1|3\n402.1:N=2|1\n404.7:N=1|4"),
    CASE("instrument", "Maker: X\nGain: 2\nRate: 10\nMode: fast\nx\ty\n1\t4.5\n2\t7\n3\t5.5\n", XY),
    CASE("words-only", "a,b\nu,v\nw,v\n", "a:C=u|w\nb:C=v|v"),
    CASE("words-without-header", "u,v\nw,v\nu,z\n", "Column 1:C=u|w|u\nColumn 2:C=v|v|z"),
    CASE("gaps-first", "5,,,\n1,9,3,4\n2,3,7,5\n",
         "Column 1:N=5|1|2\nColumn 2:N=|9|3\nColumn 3:N=|3|7\nColumn 4:N=|4|5"),
    CASE("doubtful", "id,7,3\n1,5,2\n2,9,1\n3,4,4\n",
         "Column 1:N=|1|2|3\nColumn 2:N=7|5|9|4\nColumn 3:N=3|2|1|4", .doubt = "--header"),
    CASE("settled", "id,7,3\n1,5,2\n2,9,1\n", "id:N=1|2\n7:N=5|9\n3:N=2|1", .options = "header=yes"),
    CASE("chosen-lines", "a,b\n8,9\nx,y\n1,4.5\n2,7\n3,5.5\n4,\"4\n", XY,
         .options = "first-line=3 last-line=6"),
    CASE("again", "x,y\n1,4.5\n2,7\nx,y\n3,5.5\n", XY, .note = "further header"),
    CASE("arff", "% c\n@RELATION r\n@attribute 'a b' NUMERIC\n@attribute k {1, 2}\n@attribute s string\n"
                 "@data\n1.250,2,'u, v'\n% c\n?,1,w\n", "a b:N=1.25|\nk:C=2|1\ns:C=u, v|w"),
    {0},
};

static const Case rows[] = {
    CASE("empty", "x,y\n1,4.5\n\n2,7\n  \n3,5.5\n,\n,\n", XY, .note = "4 empty lines"),
    CASE("footer", "x,y\n1,4.5\n2,7\n3,5.5\n\nSource: us, and them\n", XY, .note = "below the table"),
    CASE("totals", "n,x\na,1\nb,2\nTotal,3\n", "n:C=a|b\nx:N=1|2", .note = "totals"),
    CASE("total-as-category", "n,x\nMen,1\nTotal,2\nMen,3\nTotal,4\n", "n:C=Men|Total|Men|Total\nx:N=1|2|3|4"),
    CASE("statistics", "x,y\n1,4.5\n2,7\n3,5.5\nMean,5.7\nMax,7\nMin,4.5\n", XY, .note = "3 lines of totals"),
    CASE("statistics-as-rows", "n,x\nMean,1\nMax,2\nSum,4\n", "n:C=Mean|Max|Sum\nx:N=1|2|4"),
    CASE("unlabelled-totals", "n,x,y\na,1,2\nb,3,1\nc,5,6\n,9,9\n", "n:C=a|b|c|\nx:N=1|3|5|9\ny:N=2|1|6|9", .doubt = "--last-line"),
    CASE("last-with-gaps", "n,x,y\na,1,2\nb,2,3\nc,,\n", "n:C=a|b|c\nx:N=1|2|\ny:N=2|3|"),
    CASE("short", "x,y,z\n1,2,3\n4,5\n7,8,9\n", "x:N=1|4|7\ny:N=2|5|8\nz:N=3||9", .note = "ends early"),
    CASE("mostly-short", "x,y,z\n1,2\n4,5\n7,8,9\n", "x:N=1|4|7\ny:N=2|5|8\nz:N=||9"),
    CASE("long", "x,y\n1,4.5\n2,7\n9,1,000\n3,5.5\n", XY, .doubt = "Line 4"),
    CASE("long-kept", "x,y\n1,4.5\n2,7,note\n3,5.5\n", XY, .options = "ragged=keep"),
    CASE("short-skipped", "x,y\n1,4.5\n9\n2,7\n3,5.5\n", XY, .options = "ragged=skip"),
    CASE("literal-quotes", "n,x\n\"a,1\nb,2\n", "n:C=\"a|b\nx:N=1|2", .options = "quote=none"),
    {0},
};

static const Case numbers[] = {
    CASE("one-convention", "n;x\na;0,250\nb;3,125\nc;7,5\n", "n:C=a|b|c\nx:N=0.25|3.125|7.5"),
    CASE("three-decimals", "n,x\na,0.375\nb,12.250\n", "n:C=a|b\nx:N=0.375|12.25"),
    CASE("thousands", "x;y;z\n1.234.567,5;1'234.5;1,23,456\n7;8;9\n", "x:N=1234567.5|7\ny:N=1234.5|8\nz:N=123456|9"),
    CASE("from-other-columns", "x;y\n1.234;0,5\n987;1,5\n", "x:N=1234|987\ny:N=0.5|1.5", .note = "thousands"),
    CASE("doubtful", "x;y\n1,234;1\n2,500;2\n", "x:N=1.234|2.5\ny:N=1|2", .doubt = "--decimal"),
    CASE("settled", "x;y\n1,234;1\n2,500;2\n", "x:N=1234|2500\ny:N=1|2", .options = "decimal=point"),
    CASE("settled-for-one", "x;y\n1,234;1,500\n", "x:N=1234\ny:N=1.5",
         .options = "decimal=point type=y=number-comma"),
    CASE("signs", "x\n−1.5\n(2)\n3-\n+4\n-.5\n１２\n", "x:N=-1.5|-2|-3|4|-0.5|12"),
    CASE("exponents", "x\n1e3\n2.5E-2\n1.0D+02\n-1e-1\n", "x:N=1000|0.025|100|-0.1"),
    CASE("percent", "x,y\n12%,1\n7.5 %,2\n0,3\n", "x[%]:N=12|7.5|0\ny:N=1|2|3"),
    CASE("percent-and-share", "x,y\n12%,1\n7%,2\n0.3,3\n9%,4\n", "x[%]:N=12|7||9\ny:N=1|2|3|4", .note = "“0.3”"),
    CASE("currency", "x,y\n$5,1\n-$2.50,2\n\"($1,000)\",3\n7,4\n", "x[$]:N=5|-2.5|-1000|7\ny:N=1|2|3|4"),
    CASE("unlike-units", "x,y\n5 kg,1\n6 kg,2\n700 g,3\n8kg,4\n", "x[kg]:N=5|6||8\ny:N=1|2|3|4", .note = "“700 g”"),
    CASE("labels", "x,y\n3A,1st\n4A,2nd\n", "x:C=3A|4A\ny:C=1st|2nd"),
    CASE("leading-zeros", "zip,h\n08123,07\n10115,11\n", "zip:C=08123|10115\nh:N=7|11", .note = "digits"),
    CASE("long-ids", "id,x\n12345678901234567,1\n12345678901234568,2\n",
         "id:C=12345678901234567|12345678901234568\nx:N=1|2"),
    CASE("faults", "x,y\n1,1\nInf,2\n#DIV/0!,3\n1e999,4\n2,5\n3,6\n", "x:N=1||||2|3\ny:N=1|2|3|4|5|6", .note = "3 cells"),
    CASE("as-category", "x\n10\n9\n10\n", "x:C=10|9|10", .options = "type=1=category"),
    CASE("as-number", "x,y\na,1\nb,2\n3,3\n", "x:N=||3\ny:N=1|2|3", .options = "type=x=number"),
    {0},
};

static const Case times[] = {
    CASE("iso", "t\n2024-02-29\n2024-03-01T06:30:15\n1969-12-31 23:59\n",
         "t:T=2024-02-29|2024-03-01T06:30:15|1969-12-31T23:59:00"),
    CASE("day-first", "t\n01/02/2024\n13/02/2024\n", "t:T=2024-02-01|2024-02-13"),
    CASE("month-first", "t\n1/2/24 12:05 AM\n1/13/24 3:00 PM\n", "t:T=2024-01-02T00:05:00|2024-01-13T15:00:00"),
    CASE("dotted", "t\n01.02.2024\n02.02.2024\n", "t:T=2024-02-01|2024-02-02"),
    CASE("named", "t;x\n3 Jan 2020;1\nMarch 4th, 2020;2\n05-Dec-99;3\nMon, 6 Apr 2020;4\n7. März 2020;5\n2020年3月8日;6\n",
         "t:T=2020-01-03|2020-03-04|1999-12-05|2020-04-06|2020-03-07|2020-03-08\nx:N=1|2|3|4|5|6"),
    CASE("months", "t,x\n2020-03,1\nApr 2020,2\n2020-Q3,3\n", "t:T=2020-03-01|2020-04-01|2020-07-01\nx:N=1|2|3"),
    CASE("zones", "t\n2024-01-01T00:30:00+01:00\n2024-01-01T00:30:00Z\n",
         "t:T=2023-12-31T23:30:00|2024-01-01T00:30:00", .note = "UTC"),
    CASE("clock", "a,b\n18.00.00,9:05\n10.10.10,11:15 pm\n", "a:T=18:00:00|10:10:10\nb:T=09:05:00|23:15:00"),
    CASE("compact", "date,n\n20240131,20240131\n20240201,20240201\n", "date:T=2024-01-31|2024-02-01\nn:N=20240131|20240201"),
    CASE("spreadsheet-days", "StartDate,updates\n45322.5,45322\n45323,45323\n",
         "StartDate:T=2024-01-31T12:00:00|2024-02-01\nupdates:N=45322|45323", .note = "read as dates"),
    CASE("years", "y\n1990\n1991\n", "y:T=1990-01-01|1991-01-01", .options = "type=y=time"),
    CASE("mixed-orders", "t\n31/01/2024\n01/02/2024\n02/13/2024\n02/14/2024\n",
         "t:T=|2024-01-02|2024-02-13|2024-02-14", .doubt = "mixes"),
    CASE("no-such-day", "t\n2023-02-27\n2023-02-28\n2023-02-29\n2023-03-01\n",
         "t:T=2023-02-27|2023-02-28||2023-03-01", .note = "“2023-02-29” on line 4"),
    CASE("doubtful", "t\n03/01/2024\n03/02/2024\n", "t:T=2024-03-01|2024-03-02", .doubt = "--dates"),
    CASE("settled", "t\n03/01/2024\n03/02/2024\n", "t:T=2024-01-03|2024-02-03", .options = "dates=dmy"),
    CASE("from-other-columns", "a,b\n03/01/2024,25/01/2024\n", "a:T=2024-01-03\nb:T=2024-01-25"),
    {0},
};

static const Case gaps[] = {
    CASE("marks", "x,n\n1,a\nNA,NA\nnan,None\n?,?\n#N/A,Na\n-,-\nNone,\n", "x:N=1||||||\nn:C=a||None||Na|-|"),
    CASE("regions", "c,x\nNA,1\nEU,2\nAS,3\nAF,4\nOC,5\n", "c:C=NA|EU|AS|AF|OC\nx:N=1|2|3|4|5"),
    CASE("spellings", "n,x\nRed,1\n red ,2\nRed,3\nCafe\xCC\x81,4\nCaf\xC3\xA9\xC2\xA0,5\n",
         "n:C=Red|Red|Red|Café|Café\nx:N=1|2|3|4|5", .note = "one category"),
    CASE("few-accents", "n,x\nZürich,−1\n👩‍💻,2\n", "n:C=Zürich|👩‍💻\nx:N=-1|2"),
    CASE("kept-apart", "n,x\nAA,1\nAa,2\n", "n:X=AA|Aa\nx:N=1|2", .options = "type=n=text"),
    CASE("only-negative", "x\n-99\n500\n-99\n3\n", "x:N=|500||3", .note = "−99 was read as a code"),
    CASE("far", "x\n-5\n9999\n20\n9999\n", "x:N=-5||20|"),
    CASE("near", "x\n-99\n-80\n-99\n3\n999\n999\n900\n", "x:N=-99|-80|-99|3|999|999|900"),
    CASE("lone", "x\n-999\n5\n3\n", "x:N=-999|5|3", .note = "it was kept"),
    CASE("suspect", "x\n-1\n5\n-1\n3\n", "x:N=-1|5|-1|3", .note = "−1 may stand"),
    CASE("switched-back", "x\n-99\n5\n-99\n", "x:N=-99|5|-99", .options = "keep-codes=x"),
    CASE("chosen", "x,y,n\n-1.0,-1,nd\n5,nd,a\n", "x:N=|5\ny:N=-1|\nn:C=|a", .options = "missing=x=-1 missing=nd"),
    {0},
};

#define SITES "s,x,t\na,1,2024-01-01 08:00\nb,2,2024-01-31 09:00\nc,,2024-02-01 00:00\n"

static const Case edits[] = {
    CASE("either", SITES, "s:C=a|c\nx:N=1|\nt:T=2024-01-01T08:00:00|2024-02-01", .options = "filter=s=A filter=s=c"),
    CASE("range", SITES, "s:C=b\nx:N=2\nt:T=2024-01-31T09:00:00", .options = "filter=x>1 filter=x<=5"),
    CASE("whole-day", SITES, "s:C=b\nx:N=2\nt:T=2024-01-31T09:00:00", .options = "filter=t<=2024-01-31 filter=s!=a"),
    CASE("whole-month", SITES, "s:C=c\nx:N=\nt:T=2024-02-01", .options = "filter=t>2024-01"),
    CASE("derived", "a-b,m/s\n6,2\n1,0\n", "a-b:N=6|1\nm/s:N=2|0\na-b / m/s:N=3|\nm/s − a-b:N=-4|-1\nm/s × m/s:N=4|0",
         .options = "derive=a-b/m/s derive=m/s-a-b derive=2*2"),
    CASE("labels", "a=b,y\n1,2\n3,4\n", "mass[kg]:N=3\ny:N=4", .options = "rename=a=b=mass unit=mass=kg filter=mass=3"),
    {0},
};
// clang-format on

static void test_case(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(GrImport) import = test_import(wanted->text, wanted->options);
    g_autofree char *notes = test_notes(import);

    assert_table(import->table, wanted->table);
    if (wanted->note)
        assert_contains(notes, wanted->note);
    const char *doubt = import->doubts->len > 0 ? import->doubts->pdata[0] : "";
    if (!wanted->doubt) {
        g_assert_cmpstr(doubt, ==, "");
        return;
    }
    assert_contains(doubt, wanted->doubt);

    g_autoptr(GrRecord) source = test_source(wanted->text);
    g_autoptr(GrRecord) recipe = gr_import_accept_guesses(import, NULL);
    g_autoptr(GrImport) accepted = gr_import_new(source, recipe, NULL, NULL);
    g_assert_cmpuint(accepted->doubts->len, ==, 0);
    assert_table(accepted->table, wanted->table);
}

static void add_cases(const char *topic, const Case *cases)
{
    for (; cases->name; cases++) {
        g_autofree char *path = g_strdup_printf("/read/%s/%s", topic, cases->name);
        g_test_add_data_func(path, cases, test_case);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_cases("separator", separators);
    add_cases("header", headers);
    add_cases("rows", rows);
    add_cases("numbers", numbers);
    add_cases("times", times);
    add_cases("gaps", gaps);
    add_cases("edits", edits);
    return g_test_run();
}

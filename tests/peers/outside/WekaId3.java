import java.io.FileReader;
import weka.classifiers.trees.Id3;
import weka.core.Instances;

/** Prints Weka's Id3 tree for each ARFF file, from one Java process. */
public class WekaId3 {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            Instances rows = new Instances(new FileReader(path));
            rows.setClassIndex(rows.numAttributes() - 1);
            Id3 tree = new Id3();
            tree.buildClassifier(rows);
            System.out.println(tree + "\n\n---");
        }
    }
}
